"""How often each pair of words was linked: hash tables that compiled code can search.

Each source word has a table of its own. A rare word's then fits in a cache line or two, whereas one large
table would cost a trip to memory for every pair of words in a sentence.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, bounds_of

ROWS_AT_ONCE = 256
WEAKEST_ASSOCIATION = 0.004
FREE = -1
SLOT = np.dtype([("target", np.int32), ("count", np.float32)])


class Lexicon(NamedTuple):
    bounds: Ints
    """Source word `n` has the slots from `bounds[n]` up to `bounds[n + 1]`, a power of two of them."""
    slots: NDArray[np.void]
    source_totals: Floats
    target_totals: Floats


@njit(cache=True, nogil=True, inline="always")
def slot_of(table: NDArray[np.void], target: int) -> np.int64:
    """The target's slot in a source word's table, or else the free one where it belongs."""
    slot = (np.int64(target) * 0x2545F4914F6CDD1D >> 32) & (len(table) - 1)
    while table[slot]["target"] != target and table[slot]["target"] != FREE:
        slot = (slot + 1) & (len(table) - 1)
    return slot


def counted(sources: Ints, targets: Ints, weights: Floats, shape: tuple[int, int]) -> Lexicon:
    links = csr_array((weights, (sources, targets)), shape)
    bounds = bounds_of(2 ** np.frexp(3 * np.diff(links.indptr))[1])
    totals = links.sum(axis=1).astype(np.float32), links.sum(axis=0).astype(np.float32)
    lexicon = Lexicon(bounds, np.full(bounds[-1], np.array((FREE, 0), SLOT)), *totals)
    _fill(lexicon, links.indptr, links.indices, links.data)
    return lexicon


@njit(cache=True, nogil=True)
def _fill(lexicon: Lexicon, row_bounds: Ints, targets: Ints, weights: Floats) -> None:
    for source in range(len(row_bounds) - 1):
        table = lexicon.slots[lexicon.bounds[source] : lexicon.bounds[source + 1]]
        for link in range(row_bounds[source], row_bounds[source + 1]):
            slot = table[slot_of(table, targets[link])]
            slot["target"], slot["count"] = targets[link], weights[link]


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
