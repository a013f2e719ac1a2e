"""The names and values that termbases give to their fields, mapped to ours."""

from collections.abc import Iterable
from functools import lru_cache

from extraction.formats.codes import words_of
from extraction.formats.concepts import Concept, Status, Term
from extraction.formats.text import clean, clean_lines

Fields = list[tuple[str, str]]
"""Our name for each field, with its value as the file has it."""

CONCEPT_FIELDS = ("id", "definition", "note", "subject")
TERM_FIELDS = ("status", "part_of_speech", "type", "context", "note")
PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb", "other")
TERM_TYPES = ("fullForm", "acronym", "abbreviation", "shortForm", "variant", "phrase")


def _lookup(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


_NAMES = _lookup(
    {
        "id": "id entryid conceptid cid",
        "definition": "definition def definitie definizione definicion description conceptdefinition 定義",
        "note": "note notes comment comments remark remarks entrynote annotatednote usagenote commentaire "
        "remarque nota opmerking kommentar anmerkung 備考",
        "subject": "subject subject1 subjectfield domain entrysubject entrydomain domaine fachgebiet 分野",
        "status": "status statut administrativestatus normativeauthorization usagestatus termstatus "
        "statusterm usage",
        "forbidden": "forbidden",
        "part_of_speech": "partofspeech pos wordclass wortart",
        "type": "type termtype",
        "context": "context example termexample contexte exemple kontext",
        "info": "terminfo",
    }
)
_STATUSES = _lookup(
    {
        "preferred": "preferred preferredterm recommended standardizedterm standardized prefere bevorzugt",
        "admitted": "admitted admittedterm allowed permitted admis zugelassen",
        "deprecated": "deprecated deprecatedterm forbidden prohibited notrecommended donotuse nonterm "
        "rejected interdit deconseille verboten",
        "superseded": "superseded supersededterm obsolete outdated veraltet",
    }
)
_PARTS_OF_SPEECH = _lookup(
    {
        "noun": "noun n propernoun nom substantiv",
        "verb": "verb v verbe",
        "adjective": "adjective adj adjectif adjektiv",
        "adverb": "adverb adv adverbe",
        "other": "other",
    }
)
_TYPES = {name.lower(): name for name in TERM_TYPES} | {"abbreviatedform": "abbreviation"}


@lru_cache(maxsize=4096)
def _key(label: str) -> str:
    return "".join(words_of(label)).removesuffix("admnsts")


def field_named(label: str) -> str | None:
    """Our name for a column or data category, if it is one that we keep."""
    return _NAMES.get(_key(label))


def make_term(language: str, text: str, fields: Fields) -> Term:
    if not fields:
        return Term(language, clean(text))
    return Term(
        language,
        clean(text),
        status=_status(fields),
        part_of_speech=_first_known(fields, "part_of_speech", _PARTS_OF_SPEECH),
        type=_first_known(fields, "type", _TYPES),
        context=_joined(fields, "context"),
        note=_joined(fields, "note"),
    )


def make_concept(terms: Iterable[Term], fields: Fields) -> Concept:
    return Concept(
        id=next((clean(value) for name, value in fields if name == "id"), ""),
        terms=tuple(term for term in terms if term.text),
        definition=_joined(fields, "definition"),
        note=_joined(fields, "note"),
        subject=_joined(fields, "subject"),
    )


def _status(fields: Fields) -> Status:
    for name, value in fields:
        if name == "forbidden" and _key(value) in ("true", "yes", "1", "x"):
            return Status.DEPRECATED
        if name == "info" and "NonTerm" in value:  # memoQ
            return Status.DEPRECATED
    return Status(_first_known(fields, "status", _STATUSES))


def _first_known(fields: Fields, field: str, meanings: dict[str, str]) -> str:
    for name, value in fields:
        if name == field and (meaning := meanings.get(_key(value))):
            return meaning
    return ""


def _joined(fields: Fields, field: str) -> str:
    values = [clean_lines(value) for name, value in fields if name == field]
    return "\n".join(filter(None, dict.fromkeys(values))) if values else ""
