"""The search for the best chain of beads: groups of sentences that translate each other."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

WIDEST = 3
SHAPES = np.array([(1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2)])
PRIORS = np.log([0.88, 0.015, 0.015, 0.04, 0.04, 0.004, 0.004, 0.002])
GAP_GOES_ON = np.log(0.3)
"""Untranslated sentences come in runs."""
UNRELATED_SPREAD = 0.7
"""How far the log lengths of unrelated sentences lie apart, on average."""
SHORT = 60.0
"""Below about this many characters, the length of a translation grows hard to foretell."""
SIMILARITY_WEIGHT, NEUTRAL_SIMILARITY = 25.0, 0.3

FIRST_REACH = 40
MOST_CELLS = 50_000_000


class Runs(NamedTuple):
    """One side's runs of sentences. Row `WIDEST * n + width - 1` is the run that ends with sentence `n`."""

    log_lengths: Array
    clue_bounds: Array
    clues: Array
    """The numbers of the word pairs whose word on this side the run holds."""
    unmatched: Array
    """The log odds of the run's clues if the other side had none of them."""
    vectors: Array
    """Of unit length, or zero where the encoder has not read the run."""


class Evidence(NamedTuple):
    source: Runs
    target: Runs
    gains: Array
    """What each clue adds to the log odds when both sides have it."""
    spread: float
    """How far the log lengths of long sentences and their translations lie apart, on average."""


def best_beads(
    evidence: Evidence, source: range, target: range, guide: Array, report: Callable[[], None]
) -> Array:
    """Rows of source start, source end, target start and target end, without the unmatched sentences.

    The search keeps to a band around `guide`, a target position for each source position, and widens
    the band for as long as the chain comes near its edge. Raising from `report` cancels it.
    """
    reach = FIRST_REACH
    while True:
        report()
        lows = np.maximum(np.append(target.start, guide[:-1]) - reach, target.start)
        highs = np.minimum(np.append(guide[1:], target.stop) + reach, target.stop)
        chain = _search(evidence, source.start, lows, highs)
        rows, columns = chain[:, 1] - source.start, chain[:, 3]
        near_low = (columns - lows[rows] < reach // 2) & (lows[rows] > target.start)
        near_high = (highs[rows] - columns < reach // 2) & (highs[rows] < target.stop)
        if not (near_low | near_high).any() or 2 * (highs - lows).sum() > MOST_CELLS:
            return chain[(chain[:, 0] < chain[:, 1]) & (chain[:, 2] < chain[:, 3])]
        reach *= 2


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _log_odds(evidence: Evidence, source_run: int, target_run: int, held: Array) -> float:
    """How much likelier two runs are as translations than as strangers."""
    source, target = evidence.source, evidence.target
    first, second = source.log_lengths[source_run], target.log_lengths[target_run]
    spread = evidence.spread * np.sqrt(1 + SHORT * np.exp(-max(first, second)))
    apart = abs(first - second)
    odds = np.log(UNRELATED_SPREAD / spread) - apart / spread + apart / UNRELATED_SPREAD

    odds += source.unmatched[source_run] + target.unmatched[target_run]
    width = source_run % WIDEST
    easier = np.log((width + 1) * (target_run % WIDEST + 1)) / 2
    for at in range(target.clue_bounds[target_run], target.clue_bounds[target_run + 1]):
        if held[width, target.clues[at]] == source_run:
            odds += max(evidence.gains[target.clues[at]] - easier, 0.0)

    similarity = np.float32(0)
    for dimension in range(source.vectors.shape[1]):
        similarity += source.vectors[source_run, dimension] * target.vectors[target_run, dimension]
    return odds + SIMILARITY_WEIGHT * (similarity - NEUTRAL_SIMILARITY) if similarity else odds


@njit(cache=True, nogil=True)
def _search(evidence: Evidence, first: int, lows: Array, highs: Array) -> Array:
    offsets = np.append(0, np.cumsum(highs - lows + 1))
    totals, shapes = np.full(offsets[-1], -np.inf), np.zeros(offsets[-1], np.uint8)
    totals[0] = 0
    held = np.full((WIDEST, len(evidence.gains)), -1, np.int32)
    for row in range(len(lows)):
        narrowest = WIDEST * (first + row - 1)
        for run in range(narrowest, narrowest + min(WIDEST, row)):
            for at in range(evidence.source.clue_bounds[run], evidence.source.clue_bounds[run + 1]):
                held[run % WIDEST, evidence.source.clues[at]] = run
        for column in range(lows[row], highs[row] + 1):
            cell = offsets[row] + column - lows[row]
            for shape in range(len(SHAPES)):
                down, across = SHAPES[shape, 0], SHAPES[shape, 1]
                if down > row or not lows[row - down] <= column - across <= highs[row - down]:
                    continue
                before = offsets[row - down] + column - across - lows[row - down]
                if down and across:
                    target_run = WIDEST * (column - 1) + across - 1
                    step = PRIORS[shape] + _log_odds(evidence, narrowest + down - 1, target_run, held)
                else:
                    step = GAP_GOES_ON if shapes[before] == shape else PRIORS[shape]
                if totals[before] + step > totals[cell]:
                    totals[cell], shapes[cell] = totals[before] + step, shape
    return _trace(shapes, offsets, first, lows, highs[-1])


@njit(cache=True, nogil=True)
def _trace(shapes: Array, offsets: Array, first: int, lows: Array, column: int) -> Array:
    row = len(lows) - 1
    chain = np.empty((row + column - lows[0], 4), np.int64)
    filled = len(chain)
    while row or column > lows[0]:
        down, across = SHAPES[shapes[offsets[row] + column - lows[row]]]
        filled -= 1
        chain[filled] = (first + row - down, first + row, column - across, column)
        row, column = row - down, column - across
    return chain[filled:]
