"""What the heading of a table's column says: a language, a field, or both."""

import re
from dataclasses import dataclass

from extraction.formats.codes import code_for, is_code, tidy_code, words_of
from extraction.formats.fields import field_named
from extraction.formats.request import Request

TEXT = "text"

_SOURCE_WORDS = {"source", "src", "original", "quelle", "ausgangstext", "bron", "origen", "原文", "原語"}
_TARGET_WORDS = {"target", "tgt", "trg", "translation", "cible", "traduction", "ziel", "zieltext", "doel"}
_TARGET_WORDS |= {"ubersetzung", "vertaling", "traduzione", "traduccion", "equivalent", "訳文", "訳語"}
_TERM_WORDS = {"term", "terms", "terme", "termine", "termino", "benennung", "candidate", "用語"}
_FILLERS = _TERM_WORDS | {
    "text",
    "texte",
    "segment",
    "sentence",
    "language",
    "langue",
    "en",
    "in",
    "synonym",
    "synonyms",
}
_LONGEST_HEADING = 60
_PIECES = re.compile(r"[^\W_]+(?:[-_][A-Z]{2}\b|-[^\W_]+)*")


@dataclass(frozen=True)
class Column:
    field: str | None = None
    """`TEXT`, a name from `fields`, or None for a column that is of no use."""

    language: str | None = None
    assumed: bool = False
    """The heading says "source" or "target", and the language is the request's."""


def read_heading(heading: str, request: Request) -> Column:
    heading = heading.strip().lstrip("#").strip()
    if not heading or len(heading) > _LONGEST_HEADING:
        return Column()
    if (field := field_named(heading)) and not request.wants(heading):  # `id` may be Indonesian.
        return Column(field)
    if code := _language(heading, request):
        return Column(TEXT, code)
    pieces = _PIECES.findall(heading)
    for start, end in _spans(len(pieces)):
        code = _language(" ".join(pieces[start:end]), request)
        if code and (field := _field(pieces[:start] + pieces[end:])):
            return Column(field, code)
    return _by_role(words_of(heading), request)


def is_header(columns: list[Column], cells: list[str], request: Request) -> bool:
    """Short words are language codes too, so one that nobody asked for does not make a header."""
    languages = {column.language for column in columns if column.field == TEXT and column.language}
    if len(languages) > 1:
        return any(map(request.wants, languages)) or len(languages) == sum(map(bool, cells))
    others = [column for column, cell in zip(columns, cells, strict=True) if cell and column.field != TEXT]
    alone = any(column.field for column in others) or not others
    alone = alone or any(column.field == TEXT and not column.language for column in columns)
    return any(map(request.wants, languages)) and (alone or not request.targets)


def _language(label: str, request: Request) -> str | None:
    return tidy_code(label) if request.wants(label) and is_code(label) else code_for(label)


def _spans(length: int) -> list[tuple[int, int]]:
    """Where a language may stand among a heading's words: at either end, the longest first."""
    return [span for size in range(length - 1, 0, -1) for span in ((0, size), (length - size, length))]


def _field(pieces: list[str]) -> str | None:
    label = " ".join(pieces)
    if all(word in _FILLERS | _SOURCE_WORDS | _TARGET_WORDS or word.isdigit() for word in words_of(label)):
        return TEXT
    return field_named(label)


def _by_role(words: list[str], request: Request) -> Column:
    roles = set(words) - _FILLERS
    if roles <= _SOURCE_WORDS and (roles or _TERM_WORDS.intersection(words)):
        return Column(TEXT, tidy_code(request.source), assumed=True)
    if roles and roles <= _TARGET_WORDS:
        return Column(
            TEXT, tidy_code(request.targets[0]) if len(request.targets) == 1 else None, assumed=True
        )
    return Column()
