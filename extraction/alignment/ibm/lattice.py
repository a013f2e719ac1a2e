"""Every word of a sentence against every word of its translation, as the IBM models read a corpus."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from extraction.languages.text import Ints, Text

Array = NDArray[Any]

FLOOR = 1e-7
"""No translation is impossible."""


class Lattice(NamedTuple):
    """One direction: each word of the produced side comes from one word of the given side, or from none."""

    given: Ints
    produced: Ints
    """Lemmas, for all the corpus's tokens."""
    given_classes: Array
    produced_classes: Array
    spans: Array
    """For each sentence pair in use: its given tokens' start and end, then its produced tokens'."""
    offsets: Array
    cells: Ints
    """From a pair's offset on: for each produced word, its entries with the null and each given word."""
    entries: Array
    """The lexicon's rows: a given lemma, or -1 for the null word, and a produced lemma."""


def build_lattice(given: Text, produced: Text, sentences: Array) -> Lattice:
    spans = np.column_stack([side.bounds[sentences + end] for side in (given, produced) for end in (0, 1)])
    spans = spans.astype(np.int64)
    offsets = np.append(0, np.cumsum((spans[:, 1] - spans[:, 0] + 1) * (spans[:, 3] - spans[:, 2])))
    cells, entries = _number_cells(given.lemmas, produced.lemmas, spans, offsets[-1])
    return Lattice(given.lemmas, produced.lemmas, given.tags, produced.tags, spans, offsets, cells, entries)


def normalise(lattice: Lattice, counts: Array) -> Array:
    """From each entry's count to the chance of its produced lemma, given the other."""
    owners = lattice.entries[:, 0] + 1
    return np.maximum(counts / np.maximum(np.bincount(owners, counts), FLOOR)[owners], FLOOR)


@njit(cache=True, nogil=True)
def cells_of(lattice: Lattice, pair: int) -> Ints:
    cells = lattice.cells[lattice.offsets[pair] : lattice.offsets[pair + 1]]
    return cells.reshape(lattice.spans[pair, 3] - lattice.spans[pair, 2], -1)


@njit(cache=True, nogil=True)
def look_up(table: Array, cells: Ints) -> Array:
    return table[cells.ravel()].reshape(cells.shape)


@njit(cache=True, nogil=True)
def _number_cells(given: Ints, produced: Ints, spans: Array, size: int) -> tuple[Ints, Array]:
    numbers = {-1: 0}
    numbers.clear()  # The item above only tells numba the types.
    cells = np.empty(size, np.int32)
    cell = 0
    for given_start, given_end, start, end in spans:
        for word in produced[start:end]:
            for at in range(given_start - 1, given_end):
                key = (given[at] + 1 if at >= given_start else 0) << 32 | word
                cells[cell] = numbers.setdefault(key, len(numbers))
                cell += 1
    entries = np.empty((len(numbers), 2), np.int32)
    for key, number in numbers.items():
        entries[number] = ((key >> 32) - 1, key & 0xFFFFFFFF)
    return cells, entries
