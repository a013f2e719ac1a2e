"""Choosing the sentences that a slow teacher tags for a fast pupil."""

import numpy as np
from numba import njit

from extraction.arrays import Flags, Ints
from extraction.languages.text import Tokens

ENOUGH_SIGHTINGS = 3


def instructive_sentences(tokens: Tokens, budget: int) -> Ints:
    """Sentences of about `budget` tokens in all, preferring those with words that the others lack."""
    order = np.random.default_rng(0).permutation(len(tokens.sentences))
    chosen = _choose(tokens.forms, tokens.bounds, order.astype(np.int32), len(tokens.vocabulary), budget)
    return np.flatnonzero(chosen).astype(np.int32)


@njit(cache=True, nogil=True)
def _choose(forms: Ints, bounds: Ints, order: Ints, types: int, budget: int) -> Flags:
    chosen, sightings = np.zeros(len(order), np.bool_), np.zeros(types, np.int32)
    for least_news in (0.3, 0.15, 0.05, 0.0):
        for sentence in order:
            words = forms[bounds[sentence] : bounds[sentence + 1]]
            news = (sightings[words] < ENOUGH_SIGHTINGS).sum()
            if not chosen[sentence] and len(words) <= budget and news >= least_news * len(words):
                chosen[sentence] = True
                sightings[words] += 1
                budget -= len(words)
    return chosen
