"""Pairing each source span with the target span that the word links point to."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit

from extraction.alignment.words import SHARD, Links, pieces
from extraction.arrays import Flags, Floats, Ints, group_maxima
from extraction.terms.folding import Terms
from extraction.terms.spans import content_words
from extraction.threads import in_threads

OPTIONS = 3
UNEXPLAINED, LEAKED = 1.0, 0.8
"""The cost of a word inside one span that the other doesn't explain, and of one outside that it does."""
DEAREST = 4.0
SHARPNESS = 1.5


class _Side(NamedTuple):
    bounds: Ints
    is_content: Flags
    starts: Ints
    ends: Ints


def pair_spans(source: Terms, target: Terms, links: Links) -> pd.DataFrame:
    """A row for each source span that has a counterpart.

    The columns are source_span, target_span, source_term, target_term, `cost` (0 for a perfect fit) and
    `mutual` (whether no other source span fits the target span better).
    """
    sides = [
        _Side(bounds, content_words(terms.text), terms.spans.starts, terms.spans.ends)
        for terms, bounds in zip((source, target), pieces(source.text, target.text), strict=True)
    ]
    options, costs = np.full((len(source.spans), OPTIONS), -1, np.int32), np.full((len(source.spans), OPTIONS), DEAREST, np.float32)
    count = len(sides[0].bounds) - 1
    fill = partial(_cheapest_targets, *sides, links, options, costs)
    list(in_threads(lambda shard: fill(*shard), pairwise([*range(0, count, SHARD), count])))

    source_spans, places = np.nonzero(options >= 0)
    target_spans, costs = options[source_spans, places], costs[source_spans, places]
    source_terms, target_terms = source.of_span[source_spans], target.of_span[target_spans]
    pairs = pd.factorize(source_terms.astype(np.int64) * target.count + target_terms)[0]
    fit = np.exp(-SHARPNESS * costs)
    chosen = _choose(source_spans, pairs, fit)
    is_mutual = fit >= group_maxima(target_spans, fit, len(target.spans))[target_spans]
    columns = {
        "source_span": source_spans.astype(np.int32), "target_span": target_spans, "source_term": source_terms,
        "target_term": target_terms, "cost": costs, "mutual": is_mutual,
    }  # fmt: skip
    return pd.DataFrame({name: column[chosen] for name, column in columns.items()})


def _choose(spans: Ints, pairs: Ints, fit: Floats) -> Ints:
    """One option for each span. Where the links leave doubt, the pairs found in other sentences settle it."""
    weights = fit
    for _ in range(2):
        shares = weights / (np.bincount(spans, weights)[spans] + np.exp(-SHARPNESS * DEAREST / 2))
        weights = fit * np.sqrt(np.maximum(np.bincount(pairs, shares)[pairs] - shares, 0) + 0.5)
    weights = weights.astype(np.float32)
    best = np.flatnonzero(weights >= group_maxima(spans, weights, spans.max(initial=0) + 1)[spans])
    return best[np.diff(spans[best], prepend=-1) != 0].astype(np.int32)


@njit(cache=True, nogil=True)
def _cheapest_targets(
    source: _Side, target: _Side, links: Links, options: Ints, costs: Floats, first: int, last: int
) -> None:
    for pair in range(first, last):
        top, bottom = source.bounds[pair], source.bounds[pair + 1]
        left, right = target.bounds[pair], target.bounds[pair + 1]
        mass = _running_link_mass(source, target, links, top, bottom, left, right)
        source_words, target_words = _running(source.is_content[top:bottom]), _running(target.is_content[left:right])
        others = range(np.searchsorted(target.starts, left), np.searchsorted(target.starts, right))
        for span in range(np.searchsorted(source.starts, top), np.searchsorted(source.starts, bottom)):
            up, down = source.starts[span] - top, min(source.ends[span], bottom) - top
            for other in others:
                start, end = target.starts[other] - left, min(target.ends[other], right) - left
                inside = _block(mass[0], up, down, start, end) + _block(mass[1], up, down, start, end)
                if inside < 0.3:
                    continue
                reach = _block(mass[0], up, down, 0, right - left) + _block(mass[1], 0, bottom - top, start, end)
                words = source_words[down] - source_words[up] + target_words[end] - target_words[start]
                _keep_if_cheap(options[span], costs[span], other, UNEXPLAINED * (words - inside) + LEAKED * (reach - inside))


@njit(cache=True, nogil=True)
def _running_link_mass(
    source: _Side, target: _Side, links: Links, top: int, bottom: int, left: int, right: int
) -> Floats:
    """Summed-area tables of the forward and backward chances of content words."""
    mass = np.zeros((2, bottom - top + 1, right - left + 1), np.float32)
    for link in range(np.searchsorted(links.sources, top), np.searchsorted(links.sources, bottom)):
        i, j = links.sources[link], links.targets[link]
        mass[0, i - top + 1, j - left + 1] = links.forward[link] * target.is_content[j]
        mass[1, i - top + 1, j - left + 1] = links.backward[link] * source.is_content[i]
    for table in mass:
        for i in range(1, table.shape[0]):
            row = np.float32(0)
            for j in range(1, table.shape[1]):
                row += table[i, j]
                table[i, j] = table[i - 1, j] + row
    return mass


@njit(cache=True, nogil=True)
def _running(flags: Flags) -> Ints:
    counts = np.zeros(len(flags) + 1, np.int32)
    counts[1:] = np.cumsum(flags)
    return counts


@njit(cache=True, nogil=True, inline="always")
def _block(table: Floats, top: int, bottom: int, left: int, right: int) -> float:
    return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]


@njit(cache=True, nogil=True, inline="always")
def _keep_if_cheap(options: Ints, costs: Floats, option: int, cost: float) -> None:
    dearest = np.argmax(costs)
    if cost < costs[dearest]:
        options[dearest], costs[dearest] = option, cost
