"""Small numpy idioms that several stages need."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Name = TypeVar("Name", bound=Hashable)


def numbered(items: Iterable[Name]) -> tuple[Ints, list[Name]]:
    """Number the distinct items by first appearance: each item's number, and the items by number."""
    numbers: dict[Name, int] = defaultdict(itertools.count().__next__)  # So that the loop never leaves C.
    return np.fromiter(map(numbers.__getitem__, items), np.int32), list(numbers)


def bounds_of(lengths: ArrayLike) -> Ints:
    """Where runs of these lengths begin when laid end to end, and where the last one ends."""
    return np.concatenate((np.zeros(1, np.int32), np.cumsum(lengths, dtype=np.int32)))


def ranges(starts: NDArray[Any], ends: NDArray[Any]) -> Ints:
    """Every `range(start, end)`, joined."""
    bounds = bounds_of(ends - starts)
    joined = np.repeat((starts - bounds[:-1]).astype(np.int32, copy=False), ends - starts)
    joined += np.arange(len(joined), dtype=np.int32)
    return joined


def places_in_groups(groups: NDArray[Any]) -> Ints:
    """For each element, how many earlier ones are of its group."""
    order = np.argsort(groups, kind="stable")
    places = np.empty(len(groups), np.int32)
    places[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return places


def first_of_each(groups: NDArray[Any], count: int) -> Ints:
    """Where each of the groups from 0 up to `count` first occurs."""
    firsts = np.full(count, len(groups), np.int32)
    np.minimum.at(firsts, groups, np.arange(len(groups), dtype=np.int32))
    return firsts


def group_means(groups: NDArray[Any], values: NDArray[Any], count: int) -> Floats:
    sizes = np.maximum(np.bincount(groups, minlength=count), 1)
    return (np.bincount(groups, values, count) / sizes).astype(np.float32)


def group_maxima(groups: NDArray[Any], values: NDArray[Any], count: int) -> Floats:
    """The greatest value of each group, and never less than zero."""
    maxima = np.zeros(count, np.float32)
    np.maximum.at(maxima, groups, values.astype(np.float32))
    return maxima


def unit_rows(vectors: NDArray[Any]) -> Floats:
    """Scale each row to length one; a row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return (vectors / np.maximum(lengths, 1e-9)[:, None]).astype(np.float32, copy=False)
