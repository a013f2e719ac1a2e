"""IBM Model 4 (Brown et al., 1993), with parts of speech as its word classes.

It cannot sum over all alignments, so it climbs to a likely one and counts that one's neighbours.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from extraction.alignment.ibm.lattice import Array, Lattice, cells_of, look_up, normalise
from extraction.alignment.ibm.starters import LONGEST_SENTENCE
from extraction.languages.text import Tag

ROUNDS, BATCHES = 4, 5
CLASSES = len(Tag)
FIRST_CEPT, SAME_CEPT = CLASSES, CLASSES + 1
"""What a word is placed after, other than the cept of a word of some class."""
DISTANCES = 2 * LONGEST_SENTENCE + 1
FERTILITIES = 10
FERTILITY_SMOOTHING, DISTORTION_SMOOTHING = 32.0, 50.0
IMPOSSIBLE = -50.0
HOPELESS = -6.0
"""A neighbour that loses this much log probability on its words alone is not worth placing."""
NEGLIGIBLE = -7.0
FERTILITY, SUMS, HEADS, LASTS, ENTRIES = range(5)
"""The rows of a pair's scratch space."""

Change = tuple[float, int, Any, int, Any]
"""A move or a swap: its gain before distortion, then twice a word and its new position."""


class Tables(NamedTuple):
    """The model's log probabilities, or the counts that they come from."""

    lexicon: Array
    fertility: Array
    """By given lemma and the number of words that it produces."""
    distortion: Array
    """Flattened from: what the word is placed after, its own class, and the distance."""
    spurious: Array
    """For a produced word being followed by one from the null word: no, yes."""


class Pair(NamedTuple):
    """One sentence pair. Given positions count from 1, and 0 is the null word."""

    cells: Array
    given: Array
    given_classes: Array
    produced_classes: Array
    alignment: Array
    scratch: Array


def train_model4(lattice: Lattice, lexicon: Array, alignment: Array) -> Iterator[None]:
    """Improve `alignment` in place, pausing after each batch of sentences."""
    counts = _no_counts(lattice)
    _count_alignments(lattice, alignment, counts)
    for _ in range(ROUNDS):
        model = _estimate(lexicon, counts)
        counts = _no_counts(lattice)
        for batch in np.array_split(np.arange(len(lattice.spans)), BATCHES):
            _climb_and_count(lattice, batch, model, alignment, counts)
            yield
        lexicon = normalise(lattice, counts.lexicon)


def _no_counts(lattice: Lattice) -> Tables:
    return Tables(
        np.zeros(len(lattice.entries)),
        np.zeros((lattice.given.max() + 1, FERTILITIES)),
        np.zeros((CLASSES + 2) * CLASSES * DISTANCES),
        np.ones(2),
    )


def _estimate(lexicon: Array, counts: Tables) -> Tables:
    heads, others = np.split(counts.distortion.reshape(-1, DISTANCES), [SAME_CEPT * CLASSES])
    return Tables(
        np.log(lexicon),
        _smoothed(counts.fertility, FERTILITY_SMOOTHING),
        np.append(_smoothed(heads, DISTORTION_SMOOTHING), _smoothed(others, DISTORTION_SMOOTHING)),
        np.log(counts.spurious / counts.spurious.sum()),
    )


def _smoothed(counts: Array, strength: float) -> Array:
    """Each row as log probabilities, drawn towards those of all rows together."""
    overall = counts.sum(axis=0) + 0.01
    rows = counts + strength * overall / overall.sum()
    return np.log(rows / rows.sum(axis=1, keepdims=True))


@njit(cache=True, nogil=True)
def _pair(lattice: Lattice, number: int, alignment: Array) -> Pair:
    given_start, given_end, start, end = lattice.spans[number]
    return Pair(
        cells_of(lattice, number),
        lattice.given[given_start:given_end],
        lattice.given_classes[given_start:given_end],
        lattice.produced_classes[start:end],
        alignment[start:end],
        np.empty((5, LONGEST_SENTENCE + 1), np.int64),
    )


@njit(cache=True, nogil=True)
def _placements(pair: Pair) -> tuple[Array, Array]:
    """The alignment's entries in the distortion table, and each given position's fertility."""
    placed = _place(pair.alignment, pair.given_classes, pair.produced_classes, pair.scratch)
    return pair.scratch[ENTRIES, :placed], pair.scratch[FERTILITY, : len(pair.given) + 1]


@njit(cache=True, nogil=True, error_model="numpy")
def _place(alignment: Array, given_classes: Array, produced_classes: Array, scratch: Array) -> int:
    """Fill `scratch`, and count its entries. It runs for every neighbour, so it makes no array or view."""
    for position in range(len(given_classes) + 1):
        scratch[FERTILITY, position] = scratch[SUMS, position] = 0
    placed = 0
    for word in range(len(alignment)):
        position = alignment[word]
        if not scratch[FERTILITY, position]:
            scratch[HEADS, position] = word
        elif position:
            distance = word - scratch[LASTS, position]
            scratch[ENTRIES, placed] = _distortion_entry(SAME_CEPT, produced_classes[word], distance)
            placed += 1
        scratch[FERTILITY, position] += 1
        scratch[SUMS, position] += word
        scratch[LASTS, position] = word
    after, centre = FIRST_CEPT, -1
    for position in range(1, len(given_classes) + 1):
        fertility, head = scratch[FERTILITY, position], scratch[HEADS, position]
        if fertility:
            scratch[ENTRIES, placed] = _distortion_entry(after, produced_classes[head], head - centre)
            placed += 1
            after = given_classes[position - 1]
            centre = head if fertility == 1 else math.ceil(scratch[SUMS, position] / fertility)
    return placed


@njit(cache=True, nogil=True)
def _distortion_entry(after: int, word_class: int, distance: int) -> int:
    return (after * CLASSES + word_class) * DISTANCES + LONGEST_SENTENCE + distance


@njit(cache=True, nogil=True, inline="always")
def _log_distortion(pair: Pair, distortion: Array) -> float:
    total = 0.0
    for entry in range(_place(pair.alignment, pair.given_classes, pair.produced_classes, pair.scratch)):
        total += distortion[pair.scratch[ENTRIES, entry]]
    return total


@njit(cache=True, nogil=True)
def _log_fertility(pair: Pair, model: Tables, position: int, count: int) -> float:
    if position:
        excess = max(count - FERTILITIES + 1, 0)
        return model.fertility[pair.given[position - 1], count - excess] + IMPOSSIBLE * excess
    unfollowed = len(pair.alignment) - 2 * count
    if unfollowed < 0:
        return IMPOSSIBLE * (len(pair.alignment) - unfollowed)
    ways = math.lgamma(unfollowed + count + 1) - math.lgamma(unfollowed + 1) - math.lgamma(count + 1)
    return ways + unfollowed * model.spurious[0] + count * model.spurious[1]


@njit(cache=True, nogil=True)
def _promising_changes(pair: Pair, model: Tables, words: Array) -> list[Change]:
    fertility = _placements(pair)[1]
    growing, shrinking = np.empty(len(fertility)), np.empty(len(fertility))
    for position, count in enumerate(fertility):
        now = _log_fertility(pair, model, position, count)
        growing[position] = _log_fertility(pair, model, position, count + 1) - now
        shrinking[position] = _log_fertility(pair, model, position, max(count - 1, 0)) - now
    changes: list[Change] = []
    for word in range(len(pair.alignment)):
        old = np.int64(pair.alignment[word])
        for new in range(len(fertility)):
            gain = words[word, new] - words[word, old] + growing[new] + shrinking[old]
            if new != old and gain > HOPELESS:
                changes.append((gain, word, new, word, new))
        for other in range(word):
            taken = np.int64(pair.alignment[other])
            gain = words[word, taken] - words[word, old] + words[other, old] - words[other, taken]
            if taken != old and gain > HOPELESS:
                changes.append((gain, word, taken, other, old))
    return changes


@njit(cache=True, nogil=True)
def _apply(alignment: Array, change: Change) -> Change:
    """Make a change, and return the one that undoes it."""
    gain, word, position, other, other_position = change
    undo = (-gain, word, np.int64(alignment[word]), other, np.int64(alignment[other]))
    alignment[word], alignment[other] = position, other_position
    return undo


@njit(cache=True, nogil=True)
def _climb(pair: Pair, model: Tables) -> tuple[list[Change], Array]:
    """Reach an alignment that no move or swap improves. Returns those changes and their log odds."""
    words = look_up(model.lexicon, pair.cells)
    while True:
        changes = _promising_changes(pair, model, words)
        gains = np.full(len(changes), -_log_distortion(pair, model.distortion))
        for number, change in enumerate(changes):
            undo = _apply(pair.alignment, change)
            gains[number] += change[0] + _log_distortion(pair, model.distortion)
            _apply(pair.alignment, undo)
        if not len(changes) or gains.max() < 1e-6:
            return changes, gains
        _improve(pair, model, changes, gains)


@njit(cache=True, nogil=True)
def _improve(pair: Pair, model: Tables, changes: list[Change], gains: Array) -> None:
    """Make the best change, and those others that touch none of the same positions and still gain."""
    touched = np.zeros(len(pair.given) + 1, np.bool_)
    distortion = _log_distortion(pair, model.distortion)
    for number in np.argsort(-gains)[: np.count_nonzero(gains > 0)]:
        gain, word, new, other, _ = changes[number]
        old = pair.alignment[word]
        if touched[old] or touched[new] or touched[pair.alignment[other]]:
            continue
        undo = _apply(pair.alignment, changes[number])
        placed = _log_distortion(pair, model.distortion)
        if gain + placed > distortion:
            distortion, touched[old], touched[new] = placed, True, True
        else:
            _apply(pair.alignment, undo)


@njit(cache=True, nogil=True)
def _count(pair: Pair, weight: float, counts: Tables) -> None:
    entries, fertility = _placements(pair)
    for word, position in enumerate(pair.alignment):
        counts.lexicon[pair.cells[word, position]] += weight
    for entry in entries:
        counts.distortion[entry] += weight
    for position, lemma in enumerate(pair.given):
        counts.fertility[lemma, min(fertility[position + 1], FERTILITIES - 1)] += weight
    counts.spurious[0] += weight * max(len(pair.alignment) - 2 * fertility[0], 0)
    counts.spurious[1] += weight * fertility[0]


@njit(cache=True, nogil=True)
def _count_alignments(lattice: Lattice, alignment: Array, counts: Tables) -> None:
    for number in range(len(lattice.spans)):
        _count(_pair(lattice, number, alignment), 1.0, counts)


@njit(cache=True, nogil=True)
def _climb_and_count(lattice: Lattice, batch: Array, model: Tables, alignment: Array, counts: Tables) -> None:
    for number in batch:
        pair = _pair(lattice, number, alignment)
        changes, gains = _climb(pair, model)
        total = 1 + np.exp(gains[gains > NEGLIGIBLE]).sum()
        _count(pair, 1 / total, counts)
        for near in np.flatnonzero(gains > NEGLIGIBLE):
            undo = _apply(pair.alignment, changes[near])
            _count(pair, np.exp(gains[near]) / total, counts)
            _apply(pair.alignment, undo)
