"""Letting the encoder read as much of a corpus as a fixed budget allows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit

from extraction.arrays import Floats, Ints, bounds_of, ranges, unit_rows
from extraction.encoder.model import Encoder
from extraction.languages.text import Tokens
from extraction.progress import Progress, silent, within

BUDGET = 160_000
"""Tokens, over all languages. It bounds the encoder's cost for a corpus of any size."""
HUGE_CORPUS, HUGE_CORPUS_BUDGET = 2_000_000, 100_000
"""So much text aligns well by its own statistics, and needs less of the encoder."""


@dataclass(frozen=True)
class Reading:
    """Unit vectors for the tokens of some sentences, with the language's own direction taken out."""

    sentences: Ints
    tokens: Ints
    vectors: Floats
    bounds: Ints
    """The rows of `sentences[n]` run from `bounds[n]` up to `bounds[n + 1]`."""


def read(encoder: Encoder, sides: Sequence[Tokens], progress: Progress = silent) -> list[Reading]:
    """Read the same sentence numbers of each side: all if they fit, else those richest in new words."""
    is_huge = len(sides) > 1 and sum(len(side.forms) for side in sides) > HUGE_CORPUS
    chosen = richest_sentences(sides, HUGE_CORPUS_BUDGET if is_huge else BUDGET)
    readings = []
    for number, side in enumerate(sides):
        vectors = encoder.embed(
            side, chosen, within(progress, number / len(sides), (number + 1) / len(sides))
        )
        vectors -= vectors.sum(axis=0) / max(len(vectors), 1)
        starts, ends = side.bounds[chosen], side.bounds[chosen + 1]
        readings.append(Reading(chosen, ranges(starts, ends), unit_rows(vectors), bounds_of(ends - starts)))
    return readings


def richest_sentences(sides: Sequence[Tokens], budget: int) -> Ints:
    sizes = np.sum([np.diff(side.bounds) for side in sides], axis=0)
    if sizes.sum() <= budget:
        return np.arange(len(sizes), dtype=np.int32)
    first = sides[0]
    worth = np.log(np.bincount(first.forms) + 0.5).astype(np.float32)
    return np.flatnonzero(_cover(first.forms, first.bounds, sizes, worth, budget)).astype(np.int32)


@njit(cache=True, nogil=True)
def _cover(forms: Ints, bounds: Ints, sizes: Ints, worth: Floats, budget: int) -> Ints:
    """Greedy set cover, with a falling bar in place of a queue. A word seen loses most of its worth."""
    chosen = np.zeros(len(sizes), np.int32)
    for step in range(30):
        bar = 2.0 * 0.8**step
        for sentence in range(len(sizes)):
            if chosen[sentence] or sizes[sentence] > budget:
                continue
            words = forms[bounds[sentence] : bounds[sentence + 1]]
            gain = 0.0
            for word in words:
                gain += worth[word]
            if gain > bar * (sizes[sentence] + 10):
                chosen[sentence] = 1
                budget -= sizes[sentence]
                for word in words:
                    worth[word] *= 0.15
    return chosen
