"""The whole glossary as a spreadsheet: the terms first, then whatever is known about them."""

from collections.abc import Iterator, Sequence
from typing import IO

from extraction.formats.concepts import Concept, Term
from extraction.formats.fields import CONCEPT_FIELDS, TERM_FIELDS
from extraction.formats.spreadsheets import XLSX_MEDIA_TYPE, write_csv, write_xlsx
from extraction.formats.writer import Writer


def rows(concepts: list[Concept], languages: Sequence[str]) -> Iterator[list[str]]:
    """Synonyms take further rows with the same id. Columns that would be empty are left out."""
    terms = [term for concept in concepts for term in concept.terms]
    concept_fields = [name for name in CONCEPT_FIELDS if any(getattr(concept, name) for concept in concepts)]
    term_fields = [
        (position, name)
        for position, code in enumerate(languages)
        for name in TERM_FIELDS
        if any(term.language == code and getattr(term, name) for term in terms)
    ]
    yield [
        *languages,
        *("entry id" if name in languages else name for name in concept_fields),  # `id` is Indonesian too.
        *(f"{languages[n]} {name.replace('_', ' ')}" for n, name in term_fields),
    ]
    for concept in concepts:
        shared = [getattr(concept, name) for name in concept_fields]
        for line in _lines(concept, languages):
            details = [str(getattr(line[position], name)) for position, name in term_fields]
            yield [term.text for term in line] + shared + details


def _lines(concept: Concept, languages: Sequence[str]) -> Iterator[list[Term]]:
    """A language that runs out of synonyms repeats its first term, so that each row stands on its own.

    A forbidden term has a row to itself: a tool that reads only the first columns must not find it paired.
    """
    blanks = [Term(code, "") for code in languages]
    usable = [[term for term in concept.terms_in(code) if not term.forbidden] for code in languages]
    for n in range(max(map(len, usable))):
        yield [(terms[n : n + 1] or terms or [blank])[0] for terms, blank in zip(usable, blanks, strict=True)]
    for term in concept.terms:
        if term.forbidden:
            yield [term if blank.language == term.language else blank for blank in blanks]


def emit_csv(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
    write_csv(rows(concepts, languages), stream)


def emit_xlsx(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
    write_xlsx(rows(concepts, languages), stream)


WRITERS = [
    Writer("csv", "CSV", ".csv", "text/csv; charset=utf-8", emit_csv),
    Writer("xlsx", "Excel workbook", ".xlsx", XLSX_MEDIA_TYPE, emit_xlsx),
]
