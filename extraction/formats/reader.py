"""What a module in `importers` declares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from extraction.formats.concepts import Concept
from extraction.formats.files import InputFile
from extraction.formats.request import Request


class Skip(StrEnum):
    """Why a unit was left out, in words that can follow a count."""

    NO_SOURCE = "with no text in the source language"
    NO_TARGET = "without a translation"
    COPY = "with the source copied as the translation"
    FUZZY = "marked fuzzy"
    REJECTED = "rejected in review"
    OBSOLETE = "marked obsolete"
    TOO_LONG = "over the length limit"


Unit = dict[str, str]
"""One segment in each of its languages."""

Row = tuple[int, list[str]]
"""The line number and the cells."""


@dataclass(frozen=True)
class Reader:
    """A file format. It fills in the one or two ways in which it can be read."""

    title: str
    extensions: tuple[str, ...]
    xml_roots: tuple[str, ...] = ()
    """Root elements that identify it, whatever the extension."""

    units: Callable[[InputFile, Request], Iterator[Unit | Skip]] | None = None
    """Segments under the file's own language codes, not yet cleaned."""

    concepts: Callable[[InputFile, Request], Iterator[Concept]] | None = None
    tables: Callable[[InputFile, Request], Iterator[Iterator[Row]]] | None = None
    paragraphs: Callable[[InputFile, str], Iterator[str]] | None = None
    """Takes the language of the document."""
