"""Pairing each source span with the target span that the word links point to."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray

from extraction.alignment.words import Links, pieces, shards
from extraction.arrays import Flags, Floats, Ints, group_maxima, group_means
from extraction.languages import language
from extraction.languages.text import Tags
from extraction.terms.folding import Terms
from extraction.terms.spans import content_words
from extraction.terms.table import Sightings
from extraction.threads import in_threads

OPTIONS = 3
# A word that a link leads from one span to outside the other costs 1.
UNLINKED = 0.4  # For a word inside that has no link at all.
SIZE_SLACK = 0.3  # Beyond this, the logarithm of the ratio of the spans' sizes is a cost too.
OTHER_KIND = 0.7  # For pairing a noun phrase with a lone verb or adjective.
DEAREST = 4.0
HOPELESS = 2.0  # How far behind a span's cheapest option another is not worth its memory.
SHARPNESS = 1.5
OUTDONE = 1.2
UNHEARD_OF = 1.5  # On the Zipf scale.


class _Side(NamedTuple):
    bounds: Ints
    is_content: Flags
    starts: Ints
    ends: Ints
    kinds: Tags
    sizes: Floats


@dataclass(frozen=True)
class Pairs:
    """The distinct pairs of terms, and the places where they were seen."""

    source: Terms
    target: Terms
    source_terms: Ints
    target_terms: Ints
    sightings: Sightings
    costs: Floats
    """For each sighting; 0 is a perfect fit."""
    shortfalls: Floats
    """For each sighting, how much better another source span fits its target span."""

    def __len__(self) -> int:
        return len(self.source_terms)

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        return np.bincount(self.sightings.rows, minlength=len(self))

    def counterpart_shares(self) -> NDArray[np.float64]:
        """For each source term, how often it had a translation that no other phrase clearly fitted better."""
        owners = self.source_terms[self.sightings.rows]
        return np.bincount(owners, self.shortfalls < 0.7, self.source.count) / self.source.frequencies

    def are_copied_names(self) -> Flags:
        """Whether each pair is one lower-case string that is no word of either language: a program, say."""
        source, target = self.source.text, self.target.text
        languages = language(source.language), language(target.language)
        shared = set(source.vocabulary) & set(target.vocabulary)
        names = [
            word
            for word in shared
            if word.islower()
            and not any(each.zipf(word) > UNHEARD_OF or each.knows(word) for each in languages)
        ]
        numbers = []
        for terms, chosen in ((self.source, self.source_terms), (self.target, self.target_terms)):
            of_form = pd.Index(names).get_indexer(terms.text.vocabulary).astype(np.int32)
            examples = terms.examples
            numbers.append(
                np.where(examples.lengths == 1, of_form[terms.text.forms[examples.starts]], -1)[chosen]
            )
        return (numbers[0] == numbers[1]) & (numbers[0] >= 0)

    def mean(self, values: NDArray[Any]) -> Floats:
        """Each pair's mean of a value that is given for each sighting."""
        return group_means(self.sightings.rows, values, len(self))


def pair_terms(source: Terms, target: Terms, links: Links) -> Pairs:
    source_spans, target_spans, costs = _options(source, target, links)
    options, distinct = pd.factorize(
        source.of_span[source_spans].astype(np.int64) << 32 | target.of_span[target_spans]
    )
    fit = np.exp(-SHARPNESS * costs)
    shortfalls = (
        costs - DEAREST + group_maxima(target_spans, DEAREST - costs, len(target.spans))[target_spans]
    )
    chosen = _choose(source_spans, options, fit)
    # "Pompe" does not translate "oliepomp" where "pompe à huile" does. Such pairs stay only as a last resort.
    is_outdone, source_terms = shortfalls[chosen] >= OUTDONE, source.of_span[source_spans[chosen]]
    chosen = chosen[~is_outdone | (np.bincount(source_terms, ~is_outdone)[source_terms] == 0)]
    rows, kept = pd.factorize(options[chosen])
    terms = (distinct[kept] >> 32).astype(np.int32), (distinct[kept] & 0xFFFFFFFF).astype(np.int32)
    sightings = Sightings(rows.astype(np.int32), source_spans[chosen], target_spans[chosen])
    return Pairs(source, target, *terms, sightings, costs[chosen], shortfalls[chosen])


def _options(source: Terms, target: Terms, links: Links) -> tuple[Ints, Ints, Floats]:
    """The few cheapest target spans for each source span: both spans, and the cost."""
    source_side, target_side = (
        _Side(
            bounds,
            content_words(terms.text),
            terms.spans.starts,
            terms.spans.ends,
            terms.kinds,
            terms.relative_sizes[terms.of_span],
        )
        for terms, bounds in zip((source, target), pieces(source.text, target.text), strict=True)
    )
    found = in_threads(
        partial(_options_in, source_side, target_side, links), shards(len(source_side.bounds) - 1)
    )
    source_spans, target_spans, costs = map(np.concatenate, zip(*found, strict=True))
    return source_spans, target_spans, costs


def _options_in(
    source: _Side, target: _Side, links: Links, shard: tuple[int, int]
) -> tuple[Ints, Ints, Floats]:
    options, costs = _cheapest_targets(source, target, links, *shard)
    found = (options >= 0) & (costs < costs.min(axis=1, keepdims=True) + HOPELESS)
    spans = np.nonzero(found)[0] + np.searchsorted(source.starts, source.bounds[shard[0]])
    return spans.astype(np.int32), options[found], costs[found]


def _choose(spans: Ints, pairs: NDArray[Any], fit: Floats) -> Ints:
    """One option for each span. Where the links leave doubt, the pairs found in other sentences settle it."""
    weights = fit
    for _ in range(2):
        shares = (
            weights
            / (np.bincount(spans, weights) + np.exp(-SHARPNESS * DEAREST / 2)).astype(np.float32)[spans]
        )
        weights = fit * np.sqrt(
            np.maximum(np.bincount(pairs, shares).astype(np.float32)[pairs] - shares, 0) + 0.5
        )
    best = np.flatnonzero(weights >= group_maxima(spans, weights, spans.max(initial=0) + 1)[spans])
    return best[np.diff(spans[best], prepend=-1) != 0].astype(np.int32)


@njit(cache=True, nogil=True)
def _cheapest_targets(
    source: _Side, target: _Side, links: Links, first: int, last: int
) -> tuple[Ints, Floats]:
    """A row for each source span of the sentence pairs from `first` up to `last`."""
    offset = np.searchsorted(source.starts, source.bounds[first])
    options = np.full((np.searchsorted(source.starts, source.bounds[last]) - offset, OPTIONS), -1, np.int32)
    costs = np.full(options.shape, DEAREST, np.float32)
    for pair in range(first, last):
        top, bottom = source.bounds[pair], source.bounds[pair + 1]
        left, right = target.bounds[pair], target.bounds[pair + 1]
        rows, columns = bottom - top, right - left
        mass = _running_link_mass(source, target, links, top, bottom, left, right)
        source_words, target_words = (
            _running(source.is_content[top:bottom]),
            _running(target.is_content[left:right]),
        )
        others = range(np.searchsorted(target.starts, left), np.searchsorted(target.starts, right))
        for span in range(np.searchsorted(source.starts, top), np.searchsorted(source.starts, bottom)):
            up, down = source.starts[span] - top, min(source.ends[span], bottom) - top
            for other in others:
                start, end = target.starts[other] - left, min(target.ends[other], right) - left
                inside = _block(mass[0], up, down, start, end) + _block(mass[1], up, down, start, end)
                if inside < 0.3:
                    continue
                pulled = _block(mass[0], up, down, 0, columns) + _block(mass[1], 0, rows, start, end)
                linked = _block(mass[0], 0, rows, start, end) + _block(mass[1], up, down, 0, columns)
                words = source_words[down] - source_words[up] + target_words[end] - target_words[start]
                cost = (pulled - inside) + (linked - inside) + UNLINKED * (words - linked)
                cost += OTHER_KIND * (source.kinds[span] != target.kinds[other])
                cost += max(abs(source.sizes[span] - target.sizes[other]) - SIZE_SLACK, 0)
                _keep_if_cheap(options[span - offset], costs[span - offset], other, cost)
    return options, costs


@njit(cache=True, nogil=True)
def _running_link_mass(
    source: _Side, target: _Side, links: Links, top: int, bottom: int, left: int, right: int
) -> Floats:
    """Summed-area tables of the forward and backward chances of content words."""
    mass = np.zeros((2, bottom - top + 1, right - left + 1), np.float32)
    for link in range(np.searchsorted(links.sources, top), np.searchsorted(links.sources, bottom)):
        i, j = links.sources[link], links.targets[link]
        if not left <= j < right:  # An overlong pair's compounds can shift the cuts between its pieces.
            continue
        mass[0, i - top + 1, j - left + 1] += links.forward[link] * target.is_content[j]
        mass[1, i - top + 1, j - left + 1] += links.backward[link] * source.is_content[i]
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
