"""Sentences held as flat integer arrays, with one element for each token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from extraction.arrays import Flags
from extraction.arrays import Ints as Ints

Tags = NDArray[np.uint8]

Tag = IntEnum(
    "Tag",
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X PREFIX SUFFIX",
    start=0,
)
"""The parts of speech of Universal Dependencies, and the affixes that Japanese writes as tokens."""


@dataclass(frozen=True, eq=False)
class Tokens:
    language: str
    sentences: Sequence[str]
    bounds: Ints
    """Sentence `n` holds the tokens from `bounds[n]` up to `bounds[n + 1]`."""
    starts: Ints
    ends: Ints
    """Character offsets within the token's sentence."""
    forms: Ints
    """Positions in `vocabulary`."""
    vocabulary: Sequence[str]

    @cached_property
    def sentence_of(self) -> Ints:
        return np.repeat(np.arange(len(self.sentences), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def opens_sentence(self) -> Flags:
        return np.diff(self.sentence_of, prepend=-1) != 0

    def each(self, measure: Callable[[str], Any], kind: DTypeLike) -> NDArray[Any]:
        """A value for each token, worked out once for each distinct form."""
        return np.fromiter(map(measure, self.vocabulary), kind, len(self.vocabulary))[self.forms]

    def words(self, sentence: int) -> list[str]:
        return [
            self.vocabulary[form] for form in self.forms[self.bounds[sentence] : self.bounds[sentence + 1]]
        ]


@dataclass(frozen=True, eq=False)
class Text(Tokens):
    """Tokens with their grammar."""

    tags: Tags
    lemmas: Ints
    """Positions in `lemma_names`."""
    lemma_names: Sequence[str]
    """Lower-case base forms."""
