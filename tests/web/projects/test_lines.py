from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from termreview.projects.lines import SearchableLines

ALPHABET = "aAbßéÉ.*\\ \r\u2028語𠮷"


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(ALPHABET, max_size=8)), st.text("aAsÉ.*\\語𠮷", min_size=1, max_size=2))
def test_lines_come_back_as_written_and_are_found_whatever_their_case(texts, needle):
    with TemporaryDirectory() as folder:
        SearchableLines.write(Path(folder, "texts"), texts)
        lines = SearchableLines(Path(folder, "texts"))
        assert list(lines) == lines[:] == texts
        expected = [n for n, text in enumerate(texts) if needle.casefold() in text.casefold()]
        assert lines.search(needle).tolist() == expected
