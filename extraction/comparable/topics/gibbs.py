"""The compiled inner loop of the collapsed Gibbs sampler.

A token of word w in document d takes topic k in proportion to (n_wk + β) · weight_k, where
weight_k = (n_dk + α) / (n_k + Vβ). The β part is a running sum, and the n_wk part runs over the few
topics that the word has, so a draw costs far less than K steps and is still exact (Yao and others, 2009).
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from extraction.arrays import Floats, Ints

TOPIC_BITS = 10
MAX_TOPICS = 1 << TOPIC_BITS
TOPIC_MASK = MAX_TOPICS - 1
ONE_TOKEN = MAX_TOPICS
LCG_MULTIPLIER, LCG_INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)  # Knuth's.


class Chain(NamedTuple):
    """The sampler's state. Tokens are sorted by cell, then document, then word."""

    documents: Ints
    words: Ints
    topics: Ints
    document_topics: Floats
    entries: NDArray[np.int64]
    """Each word's topics as `count << TOPIC_BITS | topic`, in falling order."""
    first_entry: NDArray[np.int64]
    entry_count: Ints


@njit(cache=True, nogil=True)
def sample_cells(
    chain: Chain,
    cells: NDArray[np.int64],
    topic_sizes: Floats,
    smoothing: Floats,
    alpha: float,
    beta: float,
) -> None:
    """Resample cells given as rows of (word block, first token, end token, seed).

    Each word block has its own row of `topic_sizes`, which is updated, and its language's Vβ in `smoothing`.
    """
    for block, start, end, seed in cells:
        _sample_cell(chain, start, end, seed, topic_sizes[block], smoothing[block], alpha, beta)


@njit(cache=True, fastmath=True, error_model="numpy")
def _sample_cell(
    chain: Chain, start: int, end: int, seed: int, sizes: Floats, smoothing: float, alpha: float, beta: float
) -> None:
    documents, words, topics, document_topics, entries, first_entry, entry_count = chain
    state = np.uint64(seed)
    inverse = np.float32(1) / (sizes + smoothing)
    weights = np.empty_like(inverse)
    document, word, weight_sum, word_mass = -1, -1, 0.0, 0.0
    for token in range(start, end):
        if documents[token] != document:
            document, word = documents[token], -1
            weight_sum = _weigh(weights, document_topics[document], inverse, alpha)
        first = first_entry[words[token]]
        last = first + entry_count[words[token]]
        if words[token] != word:  # Repeats of a word keep its mass up to date instead.
            word = words[token]
            word_mass = _mass(entries, first, last, weights)

        topic = topics[token] & TOPIC_MASK
        place = _find(entries, first, last, topic)
        for step in (-1, 1):  # Take the token out, then put it back under the topic drawn.
            if step == 1:
                state = state * LCG_MULTIPLIER + LCG_INCREMENT
                point = np.int64(state >> np.uint64(11)) * 2.0**-53 * (word_mass + beta * weight_sum)
                if point < word_mass and last > first:
                    place = _draw_entry(entries, first, last, weights, point)
                    topic = entries[place] & TOPIC_MASK
                else:
                    topic = _draw_topic(weights, (point - word_mass) / beta)
                    place = _find(entries, first, last, topic)
                    if place == last:
                        entries[place] = topic
                        last += 1
            count, before = entries[place] >> TOPIC_BITS, weights[topic]
            document_topics[document, topic] += step
            sizes[topic] += step
            inverse[topic] = np.float32(1) / (sizes[topic] + smoothing)
            weights[topic] = (document_topics[document, topic] + np.float32(alpha)) * inverse[topic]
            weight_sum += weights[topic] - before
            word_mass += (count + step) * weights[topic] - count * before
            _change(entries, first, last, place, step)
            last -= count + step == 0
        topics[token] = topic
        entry_count[word] = last - first


@njit(cache=True, fastmath=True)
def _weigh(weights: Floats, counts: Floats, inverse: Floats, alpha: float) -> float:
    total = np.float32(0)
    for topic in range(len(weights)):
        weight = (counts[topic] + np.float32(alpha)) * inverse[topic]
        weights[topic] = weight
        total += weight
    return float(total)


@njit(cache=True, inline="always")
def _mass(entries: NDArray[np.int64], first: int, last: int, weights: Floats) -> float:
    total = np.float32(0)
    for place in range(np.uint64(first), np.uint64(last)):
        total += np.float32(entries[place] >> TOPIC_BITS) * weights[entries[place] & TOPIC_MASK]
    return float(total)


@njit(cache=True, inline="always")
def _find(entries: NDArray[np.int64], first: int, last: int, topic: int) -> int:
    place = first
    while place < last and entries[place] & TOPIC_MASK != topic:
        place += 1
    return place


@njit(cache=True, inline="always")
def _draw_entry(entries: NDArray[np.int64], first: int, last: int, weights: Floats, point: float) -> int:
    place = first
    while place < last - 1:
        point -= np.float32(entries[place] >> TOPIC_BITS) * weights[entries[place] & TOPIC_MASK]
        if point < 0:
            break
        place += 1
    return place


@njit(cache=True, inline="always")
def _draw_topic(weights: Floats, point: float) -> int:
    topic = 0
    while topic < len(weights) - 1:
        point -= weights[topic]
        if point < 0:
            break
        topic += 1
    return topic


@njit(cache=True, inline="always")
def _change(entries: NDArray[np.int64], first: int, last: int, place: int, step: int) -> None:
    """Change one count and restore the order, which leaves a count of nought at the end."""
    entry = entries[place] + step * ONE_TOKEN
    while step > 0 and place > first and entries[place - 1] < entry:
        entries[place] = entries[place - 1]
        place -= 1
    while step < 0 and place < last - 1 and entries[place + 1] > entry:
        entries[place] = entries[place + 1]
        place += 1
    entries[place] = entry
