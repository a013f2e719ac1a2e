"""Plain text: a document, one side of a line-aligned pair, or a table."""

from collections.abc import Iterator

from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile
from extraction.formats.importers.delimited import tables
from extraction.formats.reader import Reader
from extraction.formats.text import clean
from extraction.formats.wrapping import is_wrapped, unwrap


def paragraphs(file: InputFile, language: str) -> Iterator[str]:
    lines = list(map(clean, read_lines(file, [language])))
    return unwrap(lines) if is_wrapped(lines) else iter(lines)


READER = Reader("TXT", (".txt", ".text", ".md"), tables=tables, paragraphs=paragraphs)
