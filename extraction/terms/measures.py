"""The published measures of termhood, unithood and association. All take arrays."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

SIGNIFICANT = 3.84
"""The log-likelihood ratio that chance exceeds once in twenty times."""


def log_likelihood(count: ArrayLike, size: float, general_count: ArrayLike, general_size: float) -> Floats:
    """Rayson and Garside's ratio of a word's counts in two corpora; negative where the first underuses it."""
    ours, general = np.asarray(count, float), np.asarray(general_count, float)
    rate = (ours + general) / (size + general_size)
    ratio = 2 * (_surprise(ours, size * rate) + _surprise(general, general_size * rate))
    return np.copysign(ratio, ours - size * rate)


def association(joint: ArrayLike, first: ArrayLike, second: ArrayLike, total: float) -> Floats:
    """Dunning's log-likelihood ratio for two events in `total` trials; negative if they avoid each other."""
    both, a, b = (np.asarray(counts, float) for counts in (joint, first, second))
    cells = [
        (both, a * b),
        (a - both, a * (total - b)),
        (b - both, (total - a) * b),
        (total - a - b + both, (total - a) * (total - b)),
    ]
    ratio = 2 * sum(_surprise(observed, margins / total) for observed, margins in cells)
    return np.copysign(ratio, both * total - a * b)


def _surprise(observed: Floats, expected: Floats) -> Floats:
    return observed * np.log(np.divide(observed, expected, out=np.ones_like(expected), where=observed > 0))


def c_values(terms: Sequence[tuple[Hashable, ...]], frequencies: ArrayLike, modified: bool = False) -> Floats:
    """Frantzi and Ananiadou's C-value of distinct terms, each a tuple of words.

    A frequency includes the occurrences inside longer terms. The modified form admits single words.
    """
    position = {term: number for number, term in enumerate(terms)}
    nestings = [
        (inner, outer)
        for outer, term in enumerate(terms)
        for part in _parts(term)
        if (inner := position.get(part)) is not None
    ]
    inners, outers = np.array(nestings, np.int64).reshape(-1, 2).T
    counts = np.asarray(frequencies, float)
    containers = np.bincount(inners, minlength=len(terms))
    nested = np.bincount(inners, counts[outers], len(terms)) / np.maximum(containers, 1)
    return np.log2([len(term) + modified for term in terms]) * (counts - nested)


def _parts(term: tuple[Hashable, ...]) -> set[tuple[Hashable, ...]]:
    return {term[start:end] for end in range(len(term) + 1) for start in range(end)} - {term}


def vintar_weight(frequency: ArrayLike, summed_log_ratios: ArrayLike, length: ArrayLike) -> Floats:
    """Vintar's weight, from the sum over a term's words of log(rate in the domain / rate in general)."""
    return np.asarray(frequency, float) ** 2 * np.asarray(summed_log_ratios) / np.asarray(length)
