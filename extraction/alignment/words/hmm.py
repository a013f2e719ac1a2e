"""One direction of the hidden Markov alignment model, for one sentence pair."""

import numpy as np
from numba import njit

from extraction.arrays import Floats, Ints

REACH = 7
"""Jumps of up to this many words have a weight each; all longer ones share the last weight."""
JUMPS = 2 * REACH + 2


@njit(cache=True, nogil=True, error_model="numpy")
def posteriors(
    odds: Floats, unlinked: Floats, kinds: Ints, jumps: Floats, jump_counts: Floats, learn: bool
) -> Floats:
    """The chance that each word (row) stems from each word of the other sentence (column).

    `odds` says how much likelier a word is given that origin than on its own, `unlinked` how readily it
    has no origin, and `kinds` which row of `jumps` leads to it. An unlinked word keeps the last position.
    """
    words, origins = odds.shape
    # The position before each word, padded so that the inner loops need no bounds checks.
    before = np.zeros((words + 1, origins + 2 * REACH), np.float32)
    before[0, REACH - 1] = 1
    arrivals = np.empty((words, origins), np.float32)
    scales = np.empty(words, np.float32)
    for word in range(words):
        weights, here, after, arriving = jumps[kinds[word]], before[word], before[word + 1], arrivals[word]
        far, stay = weights[-1] / np.float32(origins), unlinked[word]
        for origin in range(origins):
            near = far
            for step in range(JUMPS - 1):
                near += weights[step] * here[origin + step]
            arriving[origin] = near * odds[word, origin]
        scales[word] = scale = np.float32(1) / (stay + _sum(arriving))
        for origin in range(origins):
            arriving[origin] *= scale
            after[REACH + origin] = arriving[origin] + here[REACH + origin] * stay * scale
        after[REACH - 1] = here[REACH - 1] * stay * scale

    future = np.ones(origins, np.float32)
    onward = np.zeros(origins + 2 * REACH, np.float32)
    for word in range(words - 1, -1, -1):
        weights, scale = jumps[kinds[word]], scales[word]
        for origin in range(origins):
            arrivals[word, origin] *= future[origin]
            onward[REACH + origin] = odds[word, origin] * future[origin] * scale
        far, stay = _sum(onward) * weights[-1] / np.float32(origins), unlinked[word] * scale
        if learn:
            counts = jump_counts[kinds[word]]
            counts[-1] += far
            for step in range(JUMPS - 1):
                taken = np.float32(0)
                for origin in range(origins):
                    taken += before[word, origin + step] * onward[REACH + origin]
                counts[step] += taken * weights[step]
        for origin in range(origins):
            near = far
            for step in range(JUMPS - 1):
                near += weights[JUMPS - 2 - step] * onward[origin + step]
            future[origin] = near + future[origin] * stay
    return arrivals


@njit(cache=True, nogil=True, inline="always")
def _sum(values: Floats) -> np.float32:
    """Four running sums, in a fixed order: fast-math would make the rounding depend on memory addresses."""
    a = b = c = d = np.float32(0)
    whole = len(values) // 4 * 4
    for place in range(0, whole, 4):
        a, b, c, d = a + values[place], b + values[place + 1], c + values[place + 2], d + values[place + 3]
    for place in range(whole, len(values)):
        a += values[place]
    return (a + b) + (c + d)
