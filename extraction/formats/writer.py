"""What a module in `exporters` declares."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from extraction.errors import InputError
from extraction.formats.concepts import Concept, with_unique_ids
from extraction.formats.text import CONTROL_CHARACTERS, clean

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")


@dataclass(frozen=True)
class Writer:
    name: str
    title: str
    extension: str
    media_type: str
    emit: Callable[[list[Concept], Sequence[str], IO[bytes]], list[str] | None]
    """Gets concepts with unique ids and clean terms, all in the given languages. May return notes."""

    bilingual: bool = False
    """A list of pairs: it needs exactly two languages, and cannot mark a term as forbidden."""

    def check_languages(self, languages: Sequence[str]) -> None:
        if self.bilingual and len(languages) != 2:
            raise InputError(f"The {self.name} format holds one language pair. Choose one target language.")

    def write(self, concepts: Iterable[Concept], languages: Sequence[str], stream: IO[bytes]) -> list[str]:
        """Write the terms in `languages`, source first. Returns notes on what the format could not hold."""
        self.check_languages(languages)
        narrowed = (_narrowed(concept, languages) for concept in with_unique_ids(concepts))
        entries = [c for c in narrowed if (c.pairs(*languages) if self.bilingual else c.terms)]
        if not entries:
            what = "pairs" if self.bilingual else "terms"
            raise InputError(f"There are no usable {what} to export in {' and '.join(languages)}.")
        return self.emit(entries, languages, stream) or []


def without_controls(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(lambda m: " " if m[0].isspace() else "", text)


def escape(text: str) -> str:
    """Make text safe in XML content and in double-quoted attributes."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    return without_controls(text)


def _narrowed(concept: Concept, languages: Sequence[str]) -> Concept:
    terms = tuple(
        term if text == term.text else replace(term, text=text)
        for term in concept.terms
        if term.language in languages and (text := clean(term.text))
    )
    return concept if terms == concept.terms else replace(concept, terms=terms)
