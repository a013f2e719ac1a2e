"""What hints at a link before anything is learnt: the encoder's similarities, and likeness of spelling."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from extraction.arrays import Floats, Ints
from extraction.encoder.reading import Reading

TEMPERATURE = 0.07
BACKGROUND = 10.0  # Keeps a word with no similar partner from favouring the least unlike one.
ENCODER_POWER = 1.5
SPELLING_ODDS = np.float32(200)


class EncoderOdds(NamedTuple):
    """A source-by-target matrix for each sentence pair that the encoder read, laid end to end."""

    offsets: NDArray[np.int64]
    """-1 for the pairs that it did not read."""
    odds: Floats


def encoder_odds(source_bounds: Ints, target_bounds: Ints, readings: Sequence[Reading]) -> EncoderOdds:
    offsets, matrices, size = np.full(len(source_bounds) - 1, -1, np.int64), [np.empty(0, np.float32)], 0
    if readings:
        source, target = readings
        rows, columns = (
            np.searchsorted(source.tokens, source_bounds),
            np.searchsorted(target.tokens, target_bounds),
        )
        for pair in np.flatnonzero(np.diff(rows) * np.diff(columns)).tolist():
            cosines = (
                source.vectors[rows[pair] : rows[pair + 1]]
                @ target.vectors[columns[pair] : columns[pair + 1]].T
            )
            strength = np.exp(cosines / TEMPERATURE)
            rivals = (strength.mean(axis=0) + BACKGROUND) * (
                strength.mean(axis=1, keepdims=True) + BACKGROUND
            )
            matrices.append((strength / np.sqrt(rivals) + 0.005).ravel() ** ENCODER_POWER)
            offsets[pair] = size
            size += strength.size
    return EncoderOdds(offsets, np.concatenate(matrices))


@njit(cache=True, nogil=True, error_model="numpy")
def spelling_odds(sources: NDArray[np.uint64], targets: NDArray[np.uint64]) -> Floats:
    """Favour words that share most of their letter pairs, or of which one lies within the other."""
    low, high = targets[:, 0].copy(), targets[:, 1].copy()
    sizes = np.empty(len(targets), np.float32)
    for j in range(len(targets)):
        sizes[j] = _bits(low[j], high[j])
    odds = np.empty((len(sources), len(targets)), np.float32)
    for i in range(len(sources)):
        own_low, own_high = sources[i, 0], sources[i, 1]
        size = _bits(own_low, own_high)
        for j in range(len(targets)):
            room = (
                np.float32(0.7) * min(size, sizes[j]) + np.float32(0.3) * max(size, sizes[j]) + np.float32(1)
            )
            likeness = _bits(own_low & low[j], own_high & high[j]) / room
            excess = max(likeness - np.float32(0.3), np.float32(0)) * np.float32(2)
            odds[i, j] = np.float32(1) + SPELLING_ODDS * excess * excess * excess
    return odds


@njit(cache=True, nogil=True, inline="always")
def _bits(low: np.uint64, high: np.uint64) -> np.float32:
    return np.float32(np.int32(_population(low) + _population(high)))


@njit(cache=True, nogil=True)
def _population(word: np.uint64) -> np.uint64:
    """The number of set bits. LLVM turns this idiom into one instruction."""
    word = word - ((word >> np.uint64(1)) & np.uint64(0x5555555555555555))
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)
