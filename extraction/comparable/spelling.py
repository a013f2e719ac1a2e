"""Likeness of spelling across languages and scripts: cognates, loan words and romanised readings."""

from collections.abc import Iterable, Sequence

import numpy as np
import regex
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, bounds_of, numbered

SKELETON = str.maketrans("lvf", "rbh", "aeiouw")
IDEOGRAPH = regex.compile(r"\p{Han}")


def skeleton(sound: str) -> str:
    """The consonants, which are all that survives of "cable" in "kēburu"."""
    return sound.translate(SKELETON)


def fragments(text: str, sound: str) -> set[str]:
    marked = f"<{sound}>"
    return {marked[start : start + 3] for start in range(len(sound))} | set(IDEOGRAPH.findall(text))


def bags(source: Sequence[Iterable[str]], target: Sequence[Iterable[str]]) -> tuple[csr_array, csr_array]:
    """A row for each item and a column for each distinct string, in which rarer strings weigh more."""
    rows = [sorted(strings) for strings in (*source, *target)]
    columns, distinct = numbered(string for row in rows for string in row)
    weights = np.log((len(rows) + 1) / np.bincount(columns)).astype(np.float32)
    shape = len(rows), len(distinct)
    matrix = csr_array((weights[columns], columns, bounds_of([len(row) for row in rows])), shape)
    return matrix[: len(source)], matrix[len(source) :]


def likeness(source: Sequence[str], target: Sequence[str], sources: Ints, targets: Ints) -> Floats:
    """For each pair of sounds, their longest common subsequence as a share of the longer one.

    One letter is added to that length, since short strings are often alike by chance.
    """
    return _likeness(*packed(source), *packed(target), sources, targets)


def packed(strings: Sequence[str]) -> tuple[NDArray[np.uint8], Ints]:
    strings = [string[:63] for string in strings]  # A bit for each letter must fit one machine word.
    return np.frombuffer("".join(strings).encode(), np.uint8), bounds_of([len(string) for string in strings])


@njit(cache=True, nogil=True)
def _likeness(
    source: NDArray[np.uint8],
    source_bounds: Ints,
    target: NDArray[np.uint8],
    target_bounds: Ints,
    sources: Ints,
    targets: Ints,
) -> Floats:
    """The bit-parallel algorithm of Crochemore and others (2001)."""
    shares, places = np.zeros(len(sources), np.float32), np.zeros(128, np.int64)
    for pair in range(len(sources)):
        left = source[source_bounds[sources[pair]] : source_bounds[sources[pair] + 1]]
        right = target[target_bounds[targets[pair]] : target_bounds[targets[pair] + 1]]
        for place, letter in enumerate(left):
            places[letter] |= 1 << place
        unmatched = -1
        for letter in right:
            matches = unmatched & places[letter]
            unmatched = (unmatched + matches) | (unmatched - matches)
        common = 0
        for place, letter in enumerate(left):
            places[letter] = 0
            common += ~unmatched >> place & 1
        shares[pair] = common / (max(len(left), len(right)) + 1)
    return shares
