"""The glossary entries that termbase readers return and all writers take."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum


class Status(StrEnum):
    UNSTATED = ""
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"


@dataclass(frozen=True, slots=True)
class Term:
    language: str
    text: str
    status: Status = Status.UNSTATED
    part_of_speech: str = ""
    """noun, verb, adjective, adverb or other."""

    type: str = ""
    """As TBX names them: fullForm, acronym, abbreviation, shortForm, variant or phrase."""

    context: str = ""
    note: str = ""

    @property
    def forbidden(self) -> bool:
        return self.status in (Status.DEPRECATED, Status.SUPERSEDED)


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    terms: tuple[Term, ...]
    definition: str = ""
    note: str = ""
    subject: str = ""

    def terms_in(self, language: str) -> list[Term]:
        return [term for term in self.terms if term.language == language]

    def usable_terms(self, language: str) -> list[Term]:
        """The terms that are not forbidden, preferred ones first."""
        terms = [term for term in self.terms if term.language == language and not term.forbidden]
        return sorted(terms, key=lambda term: term.status != Status.PREFERRED)

    def pairs(self, source: str, target: str) -> list[tuple[str, str]]:
        """Every usable source term with every usable target term, the preferred pair first."""
        return [(s.text, t.text) for s in self.usable_terms(source) for t in self.usable_terms(target)]


def with_unique_ids(concepts: Iterable[Concept]) -> Iterator[Concept]:
    """Give a concept that has no id one that follows from its terms, and so stays between exports."""
    repeats: dict[str, int] = {}
    for concept in concepts:
        unique = base = concept.id or _id_from_terms(concept)
        while unique in repeats:
            repeats[base] += 1
            unique = f"{base}-{repeats[base]}"
        repeats[unique] = 1
        yield concept if unique == concept.id else replace(concept, id=unique)


def _id_from_terms(concept: Concept) -> str:
    terms = "\n".join(sorted(term.text for term in concept.terms))
    return "c" + hashlib.blake2b(terms.encode(errors="replace"), digest_size=6).hexdigest()
