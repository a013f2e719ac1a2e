"""Termbases, glossaries and gold lists, read as concepts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from extraction.errors import InputError
from extraction.formats.codes import tidy_code
from extraction.formats.concepts import Concept, Term
from extraction.formats.fields import CONCEPT_FIELDS, TERM_FIELDS, Fields, make_concept, make_term
from extraction.formats.files import InputFile, Paths
from extraction.formats.headers import TEXT, Column
from extraction.formats.identify import check_languages
from extraction.formats.reader import Reader
from extraction.formats.registry import recognise
from extraction.formats.report import missing_languages
from extraction.formats.request import Request
from extraction.formats.tables import Table, read_tables
from extraction.formats.variants import match_codes

_CONCEPT = -1


def read_termbase(paths: Paths, request: Request) -> list[Concept]:
    """The concepts with a term in any of the request's languages, under the request's codes."""
    files, _ = recognise(paths)
    return list(dict.fromkeys(c for file, reader in files for c in _read_file(file, reader, request)))


def _read_file(file: InputFile, reader: Reader, request: Request) -> list[Concept]:
    concepts = list(_concepts(file, reader, request))
    found = list(dict.fromkeys(tidy_code(term.language) for concept in concepts for term in concept.terms))
    if not found:
        raise InputError(f"{file.name} has no terms.")
    codes = match_codes(found, request, file.name)
    if not codes:
        raise missing_languages(file.name, request.languages, found)
    concepts = [concept for concept in (_in_languages(c, codes) for c in concepts) if concept.terms]
    sample = concepts[:: len(concepts) // 500 + 1]
    texts = {code: [term.text for c in sample for term in c.terms_in(code)] for code in request.languages}
    check_languages(texts, file.name)
    return concepts


def _concepts(file: InputFile, reader: Reader, request: Request) -> Iterator[Concept]:
    if reader.concepts:
        yield from reader.concepts(file, request)
    elif reader.tables:
        for table in read_tables(file, reader, request):
            yield from _table_concepts(table)
    elif reader.units:
        for unit in reader.units(file, request):
            if isinstance(unit, dict):
                yield make_concept((make_term(code, text, []) for code, text in unit.items()), [])
    else:
        raise InputError(f"{file.name} is a document. A term list must be a table, TBX or MultiTerm XML.")


def _in_languages(concept: Concept, codes: dict[str, str]) -> Concept:
    terms: dict[tuple[str, str], Term] = {}
    for term in concept.terms:
        if code := codes.get(tidy_code(term.language)):
            terms.setdefault(
                (code, term.text), term if code == term.language else replace(term, language=code)
            )
    kept = tuple(terms.values())
    return concept if kept == concept.terms else replace(concept, terms=kept)


def _table_concepts(table: Table) -> Iterator[Concept]:
    """A row is a concept. Rows with the same id are one, and a repeated language column holds synonyms."""
    languages = {n: c.language for n, c in enumerate(table.columns) if c.field == TEXT and c.language}
    owned: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for position, column in enumerate(table.columns):
        if column.field and column.field != TEXT:
            for owner in _owners(column, position, languages):
                owned[owner].append((column.field, position))
    entries: dict[str | int, tuple[list[Term], Fields]] = {}
    for line, cells in table.rows:
        values = {
            owner: [(name, cells[n]) for name, n in fields if cells[n]] for owner, fields in owned.items()
        }
        fields = values.get(_CONCEPT, [])
        terms, known = entries.setdefault(dict(fields).get("id", "").strip() or line, ([], []))
        terms += [make_term(code, cells[n], values.get(n, [])) for n, code in languages.items() if cells[n]]
        known += fields
    return (make_concept(terms, fields) for terms, fields in entries.values())


def _owners(column: Column, position: int, languages: dict[int, str]) -> list[int]:
    """The term column that a field describes: the nearest to its left, of its language if it names one."""
    if column.field in CONCEPT_FIELDS and not (column.language and column.field in TERM_FIELDS):
        return [_CONCEPT]
    candidates = [n for n, code in languages.items() if column.language in (None, code)]
    return [n for n in candidates if n < position][-1:] or candidates[-1:]
