"""Model 1 and the hidden Markov model, which give Model 4 its starting point (Och and Ney, 2003)."""

from collections.abc import Generator

import numpy as np
from numba import njit

from extraction.alignment.ibm.lattice import Array, Lattice, cells_of, look_up, normalise

MODEL1_ROUNDS = HMM_ROUNDS = 5
LONGEST_SENTENCE = 150
TO_NULL = 0.3
JUMP_SMOOTHING = 0.2


def train_model1(lattice: Lattice) -> Array:
    """The expected count of each of the lexicon's entries."""
    counts = np.ones(len(lattice.entries))
    for done in range(MODEL1_ROUNDS):
        counts = _model1_counts(lattice, normalise(lattice, counts) if done else counts)
    return counts


def train_starters(lattice: Lattice) -> Generator[None, None, tuple[Array, Array]]:
    """Pauses after each round. Returns the lexicon, and each produced token's given position from 1, or 0."""
    lexicon = normalise(lattice, train_model1(lattice))
    yield
    jumps = np.ones(2 * LONGEST_SENTENCE + 1)
    alignment = np.zeros(len(lattice.produced), np.int16)
    for _ in range(HMM_ROUNDS):
        counts, jumps = _hmm_counts(lattice, lexicon, jumps, alignment)
        lexicon = normalise(lattice, counts)
        yield
    return lexicon, alignment


@njit(cache=True, nogil=True, fastmath=True)
def _model1_counts(lattice: Lattice, lexicon: Array) -> Array:
    counts = np.zeros(len(lexicon))
    for pair in range(len(lattice.spans)):
        for row in cells_of(lattice, pair):
            total = 0.0
            for entry in row:
                total += lexicon[entry]
            for entry in row:
                counts[entry] += lexicon[entry] / total
    return counts


@njit(cache=True, nogil=True, fastmath=True)
def _transitions(jumps: Array, size: int) -> Array:
    """From each position to each other. Position 0 lies before the sentence and cannot be jumped to."""
    table = np.zeros((size, size))
    for last in range(size):
        row = jumps[LONGEST_SENTENCE + 1 - last : LONGEST_SENTENCE + size - last]
        learnt, even = (1 - JUMP_SMOOTHING) / row.sum(), JUMP_SMOOTHING / len(row)
        for position in range(1, size):
            table[last, position] = (1 - TO_NULL) * (learnt * row[position - 1] + even)
    return table


@njit(cache=True, nogil=True, fastmath=True)
def _forward(emissions: Array, transitions: Array) -> tuple[Array, Array]:
    """Before each word, the chance of each position being the last one used; and each row's scale."""
    words, size = emissions.shape
    reached, scales = np.zeros((words + 1, size)), np.empty(words)
    reached[0, 0] = 1
    for word in range(words):
        before, after = reached[word], reached[word + 1]
        for last in range(size):
            chance = before[last]
            for position in range(size):
                after[position] += chance * transitions[last, position]
        for position in range(size):
            after[position] *= emissions[word, position]
            after[position] += before[position] * TO_NULL * emissions[word, 0]
        scales[word] = after.sum()
        after /= scales[word]
    return reached, scales


@njit(cache=True, nogil=True, fastmath=True)
def _posteriors(emissions: Array, transitions: Array, jump_counts: Array) -> Array:
    """The chance of each link, by the backward pass. Adds the expected jumps to `jump_counts`."""
    words, size = emissions.shape
    reached, scales = _forward(emissions, transitions)
    posteriors, ahead, arriving = np.zeros((words, size)), np.ones(size), np.empty(size)
    for word in range(words - 1, -1, -1):
        links = posteriors[word]
        for position in range(size):
            arriving[position] = emissions[word, position] * ahead[position] / scales[word]
        for last in range(size):
            chance, jumps = reached[word, last], jump_counts[LONGEST_SENTENCE - last :]
            onward = ahead[last] * TO_NULL * emissions[word, 0] / scales[word]
            links[0] += chance * onward
            for position in range(size):
                step = transitions[last, position] * arriving[position]
                onward += step
                links[position] += chance * step
                jumps[position] += chance * step
            ahead[last] = onward
    return posteriors


@njit(cache=True, nogil=True)
def _hmm_counts(lattice: Lattice, lexicon: Array, jumps: Array, alignment: Array) -> tuple[Array, Array]:
    counts, jump_counts = np.zeros(len(lexicon)), np.full(len(jumps), 0.1)
    for pair in range(len(lattice.spans)):
        cells = cells_of(lattice, pair)
        posteriors = _posteriors(look_up(lexicon, cells), _transitions(jumps, cells.shape[1]), jump_counts)
        for word, links in enumerate(posteriors):
            alignment[lattice.spans[pair, 2] + word] = links.argmax()
            for position, chance in enumerate(links):
                counts[cells[word, position]] += chance
    return counts, jump_counts
