"""How often each pair of words was linked: a hash table that compiled code can search."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints

ROWS_AT_ONCE = 256
WEAKEST_ASSOCIATION = 0.004


class Lexicon(NamedTuple):
    keys: NDArray[np.int64]
    """Zero marks a free slot."""
    counts: Floats
    source_totals: Floats
    target_totals: Floats


@njit(cache=True, nogil=True, inline="always")
def slot_of(keys: NDArray[np.int64], source: int, target: int) -> np.int64:
    """The pair's slot, or else the free one where it belongs."""
    key = (np.int64(source) << 32) + target + 1
    slot = (key * 0x2545F4914F6CDD1D >> 32) & (len(keys) - 1)
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


def counted(sources: Ints, targets: Ints, weights: Floats, shape: tuple[int, int]) -> Lexicon:
    table = csr_array((weights, (sources, targets)), shape).tocoo()
    size = 1 << (3 * table.nnz).bit_length()
    totals = table.sum(axis=1).astype(np.float32), table.sum(axis=0).astype(np.float32)
    lexicon = Lexicon(np.zeros(size, np.int64), np.zeros(size, np.float32), *totals)
    _fill(lexicon.keys, lexicon.counts, table.row, table.col, table.data)
    return lexicon


@njit(cache=True, nogil=True)
def _fill(keys: NDArray[np.int64], counts: Floats, sources: Ints, targets: Ints, weights: Floats) -> None:
    for pair in range(len(sources)):
        slot = slot_of(keys, sources[pair], targets[pair])
        keys[slot] = (np.int64(sources[pair]) << 32) + targets[pair] + 1
        counts[slot] = weights[pair]


def co_occurring(source: csr_array, target: csr_array) -> Lexicon:
    """A first lexicon, from matrices that tell which words (columns) each sentence (row) holds."""
    by_word = source.T.tocsr()
    source_counts, target_counts = source.sum(axis=0), target.sum(axis=0)
    parts: list[tuple[Any, ...]] = []
    for first in range(0, by_word.shape[0], ROWS_AT_ONCE):
        joint = (by_word[first : first + ROWS_AT_ONCE] @ target).tocoo()
        repeated = joint.data > 1  # A single meeting says nothing that its own sentence doesn't.
        rows, columns, counts = joint.row[repeated] + first, joint.col[repeated], joint.data[repeated]
        chance = source_counts[rows] * target_counts[columns] / source.shape[0]
        surplus = np.maximum(counts - chance - 0.7, 0)
        association = surplus**2 / (source_counts[rows] * target_counts[columns])
        kept = association > WEAKEST_ASSOCIATION
        parts.append((rows[kept], columns[kept], (surplus * association)[kept].astype(np.float32)))
    rows, columns, weights = map(np.concatenate, zip(*parts, strict=True))
    return counted(rows, columns, weights, (source.shape[1], target.shape[1]))
