"""A vector for every lemma of a text, though the encoder may have read only part of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, unit_rows
from extraction.encoder.model import Encoder
from extraction.encoder.reading import Reading
from extraction.encoder.vectors import ridge, summed_by_group
from extraction.languages.text import Text

ROWS_AT_ONCE = 10_000
LEVELS_IN_ONE = 400
"""The components of a unit vector with hundreds of dimensions hardly ever pass 127 of these."""


@dataclass(frozen=True)
class LemmaVectors:
    """A row for each lemma, in eight bits, since a large memory has some half a million."""

    levels: NDArray[np.int8]

    def each(self, measure: Callable[[Floats], Floats]) -> Floats:
        """A value or a row for each lemma, which `measure` works out for a block of vectors at a time."""
        blocks = np.array_split(self.levels, len(self.levels) // ROWS_AT_ONCE + 1)
        return np.concatenate(
            [measure(np.divide(block, LEVELS_IN_ONE, dtype=np.float32)) for block in blocks]
        )

    def mixed(self, shares: csr_array) -> Floats:
        """A weighted sum for each row of `shares`, whose columns are the lemmas."""
        bounds, lemmas = (each.astype(np.int32, copy=False) for each in (shares.indptr, shares.indices))
        return _mixed(self.levels, bounds, lemmas, (shares.data / LEVELS_IN_ONE).astype(np.float32))

    def total(self, weights: Floats) -> Floats:
        return self.mixed(csr_array(weights[None]))[0]


def lemma_vectors(encoder: Encoder, text: Text, reading: Reading) -> LemmaVectors:
    """The direction of a lemma's occurrences or, if none was read, a guess from its subwords.

    The first has length one; a guess is the shorter, the less sure it is.
    """
    levels = np.zeros((len(text.lemma_names), encoder.width), np.int8)
    read, places = np.unique(text.lemmas[reading.tokens], return_inverse=True)
    directions = unit_rows(summed_by_group(places.astype(np.int32), reading.vectors, len(read)))
    levels[read] = _levels(directions)
    unread = np.setdiff1d(np.arange(len(levels)), read)
    if len(unread):
        subwords, bounds = encoder.subwords(text.lemma_names)
        table = encoder.subword_vectors()
        shape = len(levels), len(table)
        spellings = csr_array((np.ones(len(subwords), np.float32), subwords, bounds), shape)
        guess = ridge(unit_rows(spellings[read] @ table), directions, 1.0)
        for rows in np.array_split(unread, len(unread) // ROWS_AT_ONCE + 1):
            levels[rows] = _levels(unit_rows(spellings[rows] @ table) @ guess)
    return LemmaVectors(levels)


def _levels(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(vectors * LEVELS_IN_ONE).clip(-127, 127).astype(np.int8)


@njit(cache=True, nogil=True)
def _mixed(levels: NDArray[np.int8], bounds: Ints, lemmas: Ints, weights: Floats) -> Floats:
    sums = np.zeros((len(bounds) - 1, levels.shape[1]), np.float32)
    for row, total in enumerate(sums):
        for entry in range(bounds[row], bounds[row + 1]):
            vector, weight = levels[lemmas[entry]], weights[entry]
            for column in range(len(vector)):
                total[column] += weight * np.float32(vector[column])
    return sums
