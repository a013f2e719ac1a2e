"""The three kinds of text that terms are extracted from.

Languages are BCP 47 codes such as `fr` or `en-GB`. Sentences are clean: composed (NFC), with single
plain spaces and no control characters. The readers in `extraction.formats` see to that.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Side:
    """The sentences of one language. A context refers to a sentence by its position here."""

    language: str
    sentences: Sequence[str]


@dataclass(frozen=True)
class Document:
    name: str
    sentences: Sequence[str]


@dataclass(frozen=True)
class Collection(Side):
    """Documents laid end to end: document `d` holds `sentences[bounds[d]:bounds[d + 1]]`."""

    names: Sequence[str]
    bounds: Sequence[int]

    @classmethod
    def of(cls, language: str, documents: Sequence[Document]) -> Self:
        sentences: list[str] = []
        bounds = [0]
        for document in documents:
            sentences += document.sentences
            bounds.append(len(sentences))
        return cls(language, sentences, [document.name for document in documents], bounds)


@dataclass(frozen=True)
class ParallelCorpus:
    """Sentence `n` of the target translates sentence `n` of the source."""

    source: Side
    target: Side


@dataclass(frozen=True)
class ComparableCorpus:
    """Documents on one subject in two languages, which are not translations."""

    source: Collection
    target: Collection


@dataclass(frozen=True)
class MonolingualCorpus:
    source: Side


Corpus = ParallelCorpus | ComparableCorpus | MonolingualCorpus


def sides_of(corpus: Corpus) -> list[Side]:
    return [corpus.source] if isinstance(corpus, MonolingualCorpus) else [corpus.source, corpus.target]
