"""One pass of both alignment directions over a stretch of sentence pairs."""

from typing import NamedTuple

import numpy as np
from numba import njit

from extraction.alignment.words.clues import EncoderOdds, spelling_odds
from extraction.alignment.words.hmm import posteriors
from extraction.alignment.words.lexicon import Lexicon, slot_of
from extraction.alignment.words.links import Links
from extraction.alignment.words.vocabulary import Words
from extraction.arrays import Floats, Ints

SMOOTHING = np.float32(3)
FAINTEST_LINK = 0.12
"""Of both directions added up. A token's chances add up to one, which bounds the number of links."""


class Model(NamedTuple):
    source: Words
    target: Words
    encoder: EncoderOdds
    lexicon: Lexicon
    links: Links
    """The links that the lexicon was counted from."""
    jumps: Floats
    """By direction, kind of word and distance."""


@njit(cache=True, nogil=True)
def sweep(model: Model, first: int, last: int, learn_every: int) -> tuple[Links, Floats]:
    """The new links of the sentence pairs from `first` up to `last`, and how often each jump was taken."""
    source, target = model.source, model.target
    tokens = source.bounds[last] - source.bounds[first] + target.bounds[last] - target.bounds[first]
    places = np.empty((2, int(tokens / FAINTEST_LINK) + 1), np.int32)
    chances = np.empty(places.shape, np.float32)
    taken, size = np.zeros_like(model.jumps), 0
    for pair in range(first, last):
        top, left = source.bounds[pair], target.bounds[pair]
        sources, targets = (
            source.ids[top : source.bounds[pair + 1]],
            target.ids[left : target.bounds[pair + 1]],
        )
        if len(sources) == 0 or len(targets) == 0:
            continue
        target_odds, source_odds = _odds(model, pair, sources, targets)
        learn = pair % learn_every == 0
        forward = posteriors(
            target_odds, target.unlinked[targets], target.kinds[targets], model.jumps[0], taken[0], learn
        )
        backward = posteriors(
            source_odds, source.unlinked[sources], source.kinds[sources], model.jumps[1], taken[1], learn
        )
        for i in range(len(sources)):
            for j in range(len(targets)):
                if forward[j, i] + backward[i, j] > FAINTEST_LINK:
                    places[0, size], places[1, size] = top + i, left + j
                    chances[0, size], chances[1, size] = forward[j, i], backward[i, j]
                    size += 1
    places, chances = places[:, :size].copy(), chances[:, :size].copy()
    return Links(places[0], places[1], chances[0], chances[1]), taken


@njit(cache=True, nogil=True, error_model="numpy")
def _odds(model: Model, pair: int, sources: Ints, targets: Ints) -> tuple[Floats, Floats]:
    """How much likelier each target word is given each source word than on its own, and the reverse."""
    counts, source_totals, target_totals = _counts_elsewhere(model, pair, sources, targets)
    alike = spelling_odds(model.source.spelling[sources], model.target.spelling[targets])
    source_rarity = np.float32(len(model.source.ids)) / model.source.counts[sources]
    target_rarity = np.float32(len(model.target.ids)) / model.target.counts[targets]
    forward, backward = np.empty_like(counts), np.empty_like(counts)
    for i in range(len(sources)):
        for j in range(len(targets)):
            prior = SMOOTHING * alike[i, j]
            forward[i, j] = (counts[i, j] * target_rarity[j] + prior) / (source_totals[i] + SMOOTHING)
            backward[i, j] = (counts[i, j] * source_rarity[i] + prior) / (target_totals[j] + SMOOTHING)
    offset = model.encoder.offsets[pair]
    if offset >= 0:
        similar = model.encoder.odds[offset : offset + counts.size].reshape(counts.shape)
        for odds in (forward, backward):
            # The power of 3/4 allows for the two kinds of evidence saying partly the same.
            odds *= similar / np.sqrt(np.sqrt(odds))
    return np.ascontiguousarray(forward.T), backward


@njit(cache=True, nogil=True)
def _counts_elsewhere(model: Model, pair: int, sources: Ints, targets: Ints) -> tuple[Floats, Floats, Floats]:
    """The lexicon's counts without this pair's own links, so that no guess can confirm itself."""
    lexicon, links = model.lexicon, model.links
    counts = np.empty((len(sources), len(targets)), np.float32)
    for i in range(len(sources)):
        table = lexicon.slots[lexicon.bounds[sources[i]] : lexicon.bounds[sources[i] + 1]]
        for j in range(len(targets)):
            counts[i, j] = table[slot_of(table, targets[j])]["count"]
    source_totals, target_totals = lexicon.source_totals[sources], lexicon.target_totals[targets]
    top, left = model.source.bounds[pair], model.target.bounds[pair]
    for link in range(
        np.searchsorted(links.sources, top), np.searchsorted(links.sources, top + len(sources))
    ):
        i, j = links.sources[link] - top, links.targets[link] - left
        weight = links.forward[link] * links.backward[link]
        counts[i, j] = max(counts[i, j] - weight, np.float32(0))
        source_totals[i] = max(source_totals[i] - weight, np.float32(0))
        target_totals[j] = max(target_totals[j] - weight, np.float32(0))
    return counts, source_totals, target_totals
