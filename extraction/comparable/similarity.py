"""Cosines between the source's and the target's vectors, dense or sparse, without holding them all."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from extraction.arrays import Floats, Ints, unit_rows

Vectors: TypeAlias = Floats | csr_array

NEIGHBOURS = 8
BLOCK_CELLS = 8_000_000


@dataclass(frozen=True)
class Neighbours:
    """Each item's nearest items in the other language, best first. Unfilled places have cosine 0."""

    items: Ints
    cosines: Floats

    @classmethod
    def none(cls, count: int) -> Self:
        return cls(np.zeros((count, NEIGHBOURS), np.int32), np.zeros((count, NEIGHBOURS), np.float32))


class Space:
    """Items of both languages as vectors over the same columns."""

    def __init__(self, source: Vectors, target: Vectors) -> None:
        self.source, self.target = normalised(source), normalised(target)
        self.forward, self.backward = Neighbours.none(source.shape[0]), Neighbours.none(target.shape[0])
        columns = self.target.T.tocsr() if isinstance(self.target, csr_array) else self.target.T
        height = max(1, BLOCK_CELLS // max(1, target.shape[0]))
        for first in range(0, source.shape[0], height):
            block = self.source[first : first + height] @ columns
            best = self.forward.items, self.forward.cosines, self.backward.items, self.backward.cosines
            _keep_best(block.toarray() if isinstance(block, csr_array) else block, first, *best)

    def near_pairs(self) -> tuple[Ints, Ints]:
        """The pairs in which either item is among the other's neighbours. Some come twice."""
        forward, backward = self.forward.cosines > 0, self.backward.cosines > 0
        sources = np.concatenate([np.nonzero(forward)[0], self.backward.items[backward]])
        targets = np.concatenate([self.forward.items[forward], np.nonzero(backward)[0]])
        return sources.astype(np.int32), targets.astype(np.int32)

    def mutual_best(self) -> tuple[Ints, Ints]:
        best = self.forward.items[:, 0]
        sources = np.flatnonzero(self.forward.cosines[:, 0] > 0).astype(np.int32)
        sources = sources[self.backward.items[best[sources], 0] == sources]
        return sources, best[sources]

    def cosines(self, sources: Ints, targets: Ints) -> Floats:
        return dot_products(self.source, self.target, sources, targets)

    def margins(self, sources: Ints, targets: Ints) -> Floats:
        """The cosine, less how near the two are to their neighbours anyway (CSLS)."""
        crowding = self.forward.cosines.mean(axis=1)[sources] + self.backward.cosines.mean(axis=1)[targets]
        return self.cosines(sources, targets) - crowding / 2


def tally(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> csr_array:
    """How often each row goes with each column."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def entries(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    return np.asarray(matrix[rows, columns] if len(rows) else [], np.float32)


def normalised(vectors: Vectors) -> Vectors:
    if not isinstance(vectors, csr_array):
        return unit_rows(vectors)
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    return (diags_array(1 / np.where(lengths > 0, lengths, 1)) @ vectors).astype(np.float32)


def dot_products(source: Vectors, target: Vectors, sources: Ints, targets: Ints) -> Floats:
    """The product of rows `sources[n]` and `targets[n]`, for each n. Quickest when `sources` is sorted."""
    if isinstance(source, csr_array) and isinstance(target, csr_array):
        left, right = ((rows.indptr, rows.indices, rows.data) for rows in (source, target))
        return _sparse_products(left, right, source.shape[1], sources, targets)
    return _dense_products(source, target, sources, targets)


@njit(cache=True, nogil=True)
def _keep_best(
    block: Floats, first: int, row_items: Ints, row_best: Floats, column_items: Ints, column_best: Floats
) -> None:
    column_floors = column_best[:, -1].copy()
    for offset, cosines in enumerate(block):
        row, row_floor = first + offset, np.float32(0)
        for column, cosine in enumerate(cosines):
            if cosine > row_floor:
                row_floor = _insert(row_items[row], row_best[row], column, cosine)
            if cosine > column_floors[column]:
                column_floors[column] = _insert(column_items[column], column_best[column], row, cosine)


@njit(cache=True)
def _insert(items: Ints, best: Floats, item: int, cosine: float) -> np.float32:
    place = len(best) - 1
    while place > 0 and best[place - 1] < cosine:
        items[place], best[place] = items[place - 1], best[place - 1]
        place -= 1
    items[place], best[place] = item, cosine
    return best[-1]


@njit(cache=True, nogil=True, fastmath=True)
def _dense_products(source: Floats, target: Floats, sources: Ints, targets: Ints) -> Floats:
    products = np.zeros(len(sources), np.float32)
    for pair in range(len(sources)):
        left, right, total = source[sources[pair]], target[targets[pair]], np.float32(0)
        for column in range(len(left)):
            total += left[column] * right[column]
        products[pair] = total
    return products


@njit(cache=True, nogil=True)
def _sparse_products(
    source: tuple[Ints, Ints, Floats],
    target: tuple[Ints, Ints, Floats],
    width: int,
    sources: Ints,
    targets: Ints,
) -> Floats:
    (source_bounds, source_columns, source_values), (bounds, columns, values) = source, target
    products, spread = np.zeros(len(sources), np.float32), np.zeros(width, np.float32)
    start = end = 0
    for pair, row in enumerate(sources):
        if pair == 0 or row != sources[pair - 1]:
            spread[source_columns[start:end]] = 0
            start, end = source_bounds[row], source_bounds[row + 1]
            spread[source_columns[start:end]] = source_values[start:end]
        for place in range(bounds[targets[pair]], bounds[targets[pair] + 1]):
            products[pair] += spread[columns[place]] * values[place]
    return products
