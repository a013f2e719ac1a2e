import io

import pytest
from django.core.management import CommandError, call_command

from tests.fixtures.files import tmx


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, output, *options):
        out = io.StringIO()
        call_command(
            "convert", name, "--source=fr", "--target=en", f"--output={output}", *options, stdout=out
        )
        return out.getvalue()

    return run


def test_a_memory_becomes_pairs(convert, tmp_path):
    (tmp_path / "m.tmx").write_text(tmx({"en-GB": "wheel", "fr": "roue"}, {"fr": "ABS", "en-GB": "ABS"}))
    assert "1 unit kept, 1 skipped (1 with the source copied" in convert("m.tmx", "out.tsv")
    assert (tmp_path / "out.tsv").read_text() == "fr\ten\nroue\twheel\n"


def test_a_glossary_goes_through_every_complete_format(convert, tmp_path):
    glossary = "fr\ten\nroue\twheel\nABS\tABS\n007\t007\n"
    (tmp_path / "0.tsv").write_text(glossary)
    convert("0.tsv", "1.tbx")
    convert("1.tbx", "2.tbx", "--format=tbx3")
    for name, output in [("2.tbx", "3.xml"), ("3.xml", "4.csv"), ("4.csv", "5.xlsx"), ("5.xlsx", "6.tsv")]:
        convert(name, output)
    assert "<martif" in (tmp_path / "1.tbx").read_text()
    assert "<conceptEntry" in (tmp_path / "2.tbx").read_text()
    assert (tmp_path / "6.tsv").read_text() == glossary


def test_a_table_of_sentences_is_a_memory(convert, tmp_path):
    (tmp_path / "m.csv").write_text("fr;en\nLa roue tourne.;The wheel turns.\nPas traduit.;Pas traduit.\n")
    assert "1 unit kept, 1 skipped" in convert("m.csv", "out.tsv")


@pytest.mark.parametrize(
    ("name", "output", "cause"),
    [
        ("cut.tmx", "old.tsv", "cut.tmx is damaged at line"),
        ("missing.tmx", "old.tsv", "missing.tmx does not exist"),
        ("half.csv", "old.tsv", "no text in English"),
        ("cut.tmx", "out.pdf", "does not tell the format"),
        ("cut.tmx", "nowhere/out.tsv", "no folder nowhere"),
        ("old.tsv", "old.tsv", "is an input"),
    ],
)
def test_a_failure_changes_nothing(convert, tmp_path, name, output, cause):
    files = {
        "cut.tmx": tmx(*[{"fr": "roue", "en": "wheel"}] * 3000)[:-9],
        "half.csv": "fr,de\nroue,Rad",
        "old.tsv": "old",
    }
    for file_name, content in files.items():
        (tmp_path / file_name).write_text(content)
    with pytest.raises(CommandError, match=cause):
        convert(name, output)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
