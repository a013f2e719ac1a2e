"""The polylingual topic model of Mimno and others (2009).

Paired documents share one mixture of topics, and each language has its own words for each topic.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from extraction import threads
from extraction.arrays import Ints, places_in_groups
from extraction.comparable.topics.gibbs import MAX_TOPICS, TOPIC_BITS, Chain, sample_cells
from extraction.progress import Progress, silent

BETA = 0.01
BLOCKS = 16
"""Documents and words are each cut into this many blocks. Cells on one diagonal of that grid share no
document and no word, so they are sampled at once, and the outcome does not depend on the number of cores."""


@dataclass(frozen=True)
class Bag:
    """One language's tokens, as the document and the word of each."""

    documents: Ints
    words: Ints


class TopicModel:
    def __init__(self, bags: Sequence[Bag], topic_count: int, seed: int = 0) -> None:
        if not 0 < topic_count <= MAX_TOPICS:
            raise ValueError(f"The sampler takes 1 to {MAX_TOPICS} topics.")
        self.bags = bags
        self.topic_count = topic_count
        self.alpha = 50 / topic_count
        self._random = np.random.default_rng(seed)
        self._language_of_block = np.arange(BLOCKS) * len(bags) // BLOCKS

        documents = np.concatenate([bag.documents for bag in bags])
        words, word_blocks, self._vocabulary_sizes = self._number_words()
        cells = _blocks(documents, BLOCKS) * BLOCKS + word_blocks
        self._order = np.lexsort((words, documents, cells))
        self._cell_bounds = np.searchsorted(cells[self._order], np.arange(BLOCKS**2 + 1))

        topics = self._random.integers(topic_count, size=len(words), dtype=np.int32)
        self._chain = _start_chain(documents[self._order], words[self._order], topics, topic_count)
        self._topic_sizes = np.array(
            [np.bincount(part, minlength=topic_count) for part in self.topics()], np.float32
        )

    def sample(self, sweeps: int, progress: Progress = silent, cores: int | None = None) -> None:
        """Carry the chain on, so that two calls of 500 sweeps end where one of 1,000 does."""
        cores = min(cores or threads.cores(), BLOCKS)
        with ThreadPoolExecutor(cores) as pool:
            for sweep in range(sweeps):
                progress("Sampling topics", sweep / sweeps)
                for diagonal in range(BLOCKS):
                    self._sample_diagonal(diagonal, pool, cores)

    def topics(self) -> list[Ints]:
        """The present topic of every token, for each bag."""
        topics = np.empty_like(self._chain.topics)
        topics[self._order] = self._chain.topics
        return np.split(topics, np.cumsum([len(bag.words) for bag in self.bags])[:-1])

    def _sample_diagonal(self, diagonal: int, pool: ThreadPoolExecutor, cores: int) -> None:
        blocks = np.arange(BLOCKS)
        places = (blocks + diagonal) % BLOCKS * BLOCKS + blocks
        seeds = self._random.integers(2**32, size=BLOCKS)
        cells = np.column_stack([blocks, self._cell_bounds[places], self._cell_bounds[places + 1], seeds])
        before = self._topic_sizes[self._language_of_block]
        sizes = before.copy()
        smoothing = (BETA * self._vocabulary_sizes[self._language_of_block]).astype(np.float32)
        shares = [
            (self._chain, cells[core::cores].copy(), sizes, smoothing, self.alpha, BETA)
            for core in range(cores)
        ]
        others = [pool.submit(sample_cells, *share) for share in shares[1:]]
        sample_cells(*shares[0])
        for other in others:
            other.result()
        np.add.at(self._topic_sizes, self._language_of_block, sizes - before)

    def _number_words(self) -> tuple[Ints, NDArray[np.int64], NDArray[np.int64]]:
        """Give all languages' words one range of numbers, shuffled so that the blocks cost alike."""
        words, blocks = [], []
        sizes: list[int] = []
        for language, bag in enumerate(self.bags):
            distinct, numbers = np.unique(bag.words, return_inverse=True)
            numbers = self._random.permutation(len(distinct))[numbers]
            own_blocks = np.flatnonzero(self._language_of_block == language)
            blocks.append(own_blocks[_blocks(numbers, len(own_blocks))])
            words.append(numbers + sum(sizes))
            sizes.append(len(distinct))
        return np.concatenate(words).astype(np.int32), np.concatenate(blocks), np.array(sizes)


def log_likelihood(bags: Sequence[Bag], topics: Sequence[Ints], topic_count: int) -> float:
    """The joint log-probability of the words and their topics, per token."""
    documents = np.concatenate([bag.documents for bag in bags])
    total = _dirichlet_multinomial(documents, np.concatenate(topics), topic_count, 50 / topic_count)
    for bag, assigned in zip(bags, topics, strict=True):
        total += _dirichlet_multinomial(assigned, bag.words, len(np.unique(bag.words)), BETA)
    return total / len(documents)


def _dirichlet_multinomial(groups: Ints, outcomes: Ints, outcome_count: int, prior: float) -> float:
    _, counts = np.unique(groups.astype(np.int64) << 32 | outcomes, return_counts=True)
    prior_sum = outcome_count * prior
    seen = np.sum(gammaln(counts + prior) - gammaln(prior))
    return float(seen + np.sum(gammaln(prior_sum) - gammaln(np.bincount(groups) + prior_sum)))


def _blocks(numbers: NDArray[np.integer], count: int) -> NDArray[np.int64]:
    """The block of each token, where blocks are stretches of numbers that hold about as many tokens."""
    sizes = np.bincount(numbers)
    return ((np.cumsum(sizes) - sizes) * count // len(numbers))[numbers]


def _start_chain(documents: Ints, words: Ints, topics: Ints, topic_count: int) -> Chain:
    document_topics = np.zeros((documents.max() + 1, topic_count), np.float32)
    np.add.at(document_topics, (documents, topics), 1)

    room = np.minimum(np.bincount(words), topic_count)
    first_entry = np.cumsum(room) - room
    pairs, counts = np.unique(words.astype(np.int64) * topic_count + topics, return_counts=True)
    owners, packed = pairs // topic_count, counts << TOPIC_BITS | pairs % topic_count
    entries = np.zeros(room.sum(), np.int64)
    entries[first_entry[owners] + places_in_groups(owners)] = packed[np.lexsort((-packed, owners))]
    entry_count = np.bincount(owners).astype(np.int32)
    return Chain(
        documents.astype(np.int32), words, topics, document_topics, entries, first_entry, entry_count
    )
