"""IBM Model 1 on the topic-aligned corpus, after Liu, Duh and Matsumoto (2013).

The words that one topic holds in a pair of documents are a "sentence" pair. Model 1 gives p(e | f, k)
from each topic's sentences, and p(e | f) = Σ_k p(e | f, k) · p(k | f).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from extraction.arrays import Ints, ranges
from extraction.comparable.topics.model import Bag
from extraction.progress import Progress, silent

ITERATIONS = 40
"""The customary five leave the probabilities so flat that hardly a pair passes the threshold."""
NEGLIGIBLE = 1e-3

Longs = NDArray[np.int64]
Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class _Links:
    """One side of every possible link, where an entry is a distinct word of one sentence."""

    entries: Longs
    words: Longs
    counts: Doubles
    """The word and the count of each entry."""
    word_of_pair: Longs


def model1(source: Bag, target: Bag) -> tuple[Longs, Longs, Doubles, Doubles]:
    """Every source and target word that share a sentence, with p(target | source) and p(source | target)."""
    source_sentences, source_words, source_counts = _entries(source, target)
    target_sentences, target_words, target_counts = _entries(target, source)
    first = np.searchsorted(target_sentences, source_sentences)
    widths = np.searchsorted(target_sentences, source_sentences, side="right") - first
    left = np.repeat(np.arange(len(widths)), widths)
    right = ranges(first, first + widths).astype(np.int64)

    pairs, pair_of_link = np.unique(source_words[left] << 32 | target_words[right], return_inverse=True)
    sources = _Links(left, source_words, source_counts, pairs >> 32)
    targets = _Links(right, target_words, target_counts, pairs & 0xFFFFFFFF)
    forward, backward = _train(sources, targets, pair_of_link), _train(targets, sources, pair_of_link)
    return sources.word_of_pair, targets.word_of_pair, forward, backward


def translation_probabilities(
    bags: Sequence[Bag], topics: Sequence[Ints], progress: Progress = silent
) -> coo_array:
    """The mean of p(target | source) and p(source | target), with a row for each source word."""
    frequencies = [np.bincount(bag.words) for bag in bags]
    shared = np.intersect1d(topics[0], topics[1])
    rows, columns, values = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], [np.zeros(0)]
    for done, topic in enumerate(shared):
        progress("Aligning terms within topics", done / len(shared))
        source, target = (
            Bag(bag.documents[assigned == topic], bag.words[assigned == topic])
            for bag, assigned in zip(bags, topics, strict=True)
        )
        sources, targets, forward, backward = model1(source, target)
        forward *= np.bincount(source.words)[sources] / frequencies[0][sources]
        backward *= np.bincount(target.words)[targets] / frequencies[1][targets]
        mean = (forward + backward) / 2
        kept = mean > NEGLIGIBLE
        rows.append(sources[kept])
        columns.append(targets[kept])
        values.append(mean[kept])
    shape = len(frequencies[0]), len(frequencies[1])
    return csr_array((np.concatenate(values), (np.concatenate(rows), np.concatenate(columns))), shape).tocoo()


def _entries(bag: Bag, other: Bag) -> tuple[Longs, Longs, Doubles]:
    paired = np.isin(bag.documents, other.documents)
    codes = bag.documents[paired].astype(np.int64) << 32 | bag.words[paired]
    distinct, counts = np.unique(codes, return_counts=True)
    return distinct >> 32, distinct & 0xFFFFFFFF, counts.astype(np.float64)


def _train(given: _Links, generated: _Links, pair_of_link: Longs) -> Doubles:
    """Expectation-maximisation from a uniform start, with an empty word in every given sentence."""
    table = np.ones(len(given.word_of_pair))
    if not len(table):
        return table
    from_empty = np.ones(generated.words.max() + 1)
    repeats = given.counts[given.entries]
    for _ in range(ITERATIONS):
        weights, empty_weights = table[pair_of_link] * repeats, from_empty[generated.words]
        shares = generated.counts / (np.bincount(generated.entries, weights) + empty_weights)
        expected = np.bincount(pair_of_link, weights * shares[generated.entries])
        table = expected / np.bincount(given.word_of_pair, expected)[given.word_of_pair]
        unexplained = empty_weights * shares
        from_empty = np.bincount(generated.words, unexplained) / unexplained.sum()
    return table
