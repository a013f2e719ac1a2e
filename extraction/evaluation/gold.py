"""The reference that a list is scored against."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from extraction.corpus import Corpus
from extraction.errors import InputError
from extraction.formats import InputFile, Request, read_termbase

Entry = tuple[str, str]
"""A source term and its translation. In a list of one language, the other is empty."""


@dataclass(frozen=True)
class Gold:
    source: str
    target: str
    """Language codes. A list of one language leaves the other empty."""
    entries: Sequence[Entry]
    exhaustive: bool = True
    """Whether every term is listed. If not, an unlisted candidate is never counted as wrong."""
    sample: Corpus | None = None
    """The segments that were annotated, if not the whole corpus. Candidates from elsewhere are ignored."""

    @property
    def sides(self) -> dict[str, str]:
        """The language of each column that the gold speaks of."""
        return {side: code for side, code in (("source", self.source), ("target", self.target)) if code}


def read_gold(file: Path | InputFile, source: str, target: str = "") -> Gold:
    """A file in any termbase format, as pairs or, if it has only one of the languages, as its terms."""
    return read_golds(file, Request(source, [target] if target else []))[0]


def read_golds(file: Path | InputFile, request: Request) -> list[Gold]:
    """The pairs of each target language that has any. Failing that, each language's terms alone.

    Synonyms give every combination, and forbidden terms give none.
    """
    concepts, source = read_termbase([file], request), request.source

    def pairs(target: str) -> Gold:
        return Gold(source, target, [pair for each in concepts for pair in each.pairs(source, target)])

    def alone(code: str) -> Gold:
        terms = [term.text for each in concepts for term in each.usable_terms(code)]
        if code == source:
            return Gold(code, "", [(term, "") for term in terms])
        return Gold("", code, [("", term) for term in terms])

    for golds in (map(pairs, request.targets), map(alone, request.languages)):
        if usable := [gold for gold in golds if gold.entries]:
            return usable
    raise InputError(f"{file.name} has only forbidden terms.")
