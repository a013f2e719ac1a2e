"""PDF files that have a text layer."""

import re
import threading
from collections import Counter
from collections.abc import Iterator

from extraction.errors import InputError
from extraction.formats.files import InputFile
from extraction.formats.reader import Reader
from extraction.formats.text import clean
from extraction.formats.wrapping import unwrap

_PDFIUM = threading.Lock()  # The library is not thread-safe.
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_BROKEN_WORD = re.compile(r"(\w+)[\x02\ufffe]\s*(\w+)")  # How PDFium marks a hyphen at the end of a line.
_FEWEST_LETTERS_A_PAGE = 5


def paragraphs(file: InputFile, language: str) -> Iterator[str]:
    pages = _page_texts(file)
    whole = " ".join(pages).casefold()
    if sum(map(str.isalpha, whole)) < _FEWEST_LETTERS_A_PAGE * len(pages):
        raise InputError(f"{file.name} has no text: it seems to be scanned. Run it through OCR first.")
    hyphenated = set(re.findall(r"\b\w+-\w+", whole))
    lines = [list(filter(None, map(clean, _rejoin(page, hyphenated).splitlines()))) for page in pages]
    return unwrap(_without_running_heads(lines))


def _page_texts(file: InputFile) -> list[str]:
    import pypdfium2  # Slow to load.

    try:
        with _PDFIUM, pypdfium2.PdfDocument(file.in_memory()) as document:
            return [page.get_textpage().get_text_range().translate(_LIGATURES) for page in document]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{file.name} has a password. Save a copy without one.") from error
        raise file.damaged("it is not a complete PDF file") from error


def _rejoin(page: str, hyphenated: set[str]) -> str:
    """A word broken over two lines keeps its hyphen only if the document has it so elsewhere."""

    def word(match: re.Match[str]) -> str:
        with_hyphen = f"{match[1]}-{match[2]}"
        return with_hyphen if with_hyphen.casefold() in hyphenated else match[1] + match[2]

    return _BROKEN_WORD.sub(word, page)


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """Drop page numbers, headers and footers, which would land in the middle of sentences."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    at_edges = Counter(edge for lines in pages for edge in set(map(shape, lines[:2] + lines[-2:])))
    running = {edge for edge, count in at_edges.items() if count >= max(3, 0.4 * len(pages)) or edge == "0"}
    return [
        line
        for lines in pages
        for position, line in enumerate(lines)
        if 2 <= position < len(lines) - 2 or shape(line) not in running
    ]


READER = Reader("PDF", (".pdf",), paragraphs=paragraphs)
