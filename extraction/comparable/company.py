"""The company that items keep: the documents that hold them, and the words around them."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, unit_rows
from extraction.comparable.inventory import Inventory
from extraction.comparable.similarity import Space, dot_products, normalised, tally
from extraction.terms.measures import association

WINDOW = 6
SEED_STRENGTH = 0.45
MOST_SEEDS = 1000
ENOUGH_SEEDS = 300
"""With fewer columns, vectors are alike by chance, so they are shortened in proportion."""
MOST_SEARCHED = 4000
FEWEST_USES = 3


class SharedDocuments:
    """Translations turn up in the two documents of the same pairs."""

    def __init__(
        self, sides: Sequence[Inventory], pairs_of_sentences: Sequence[Ints], pair_count: int
    ) -> None:
        counts, self._whole = [], []
        for side, pair_of_sentence in zip(sides, pairs_of_sentences, strict=True):
            items, pairs, shape = (
                side.items.of_span,
                pair_of_sentence[side.sentences],
                (len(side), pair_count),
            )
            paired, whole = pairs >= 0, (pairs >= 0) & side.whole
            counts.append(tally(items[paired], pairs[paired], shape))
            self._whole.append(normalised(tally(items[whole], pairs[whole], shape).sqrt()))
        self._present = [matrix.sign() for matrix in counts]
        brevity = ((counts[0].sum(axis=0) + 1) * (counts[1].sum(axis=0) + 1)) ** -0.25
        self.space = Space(*(csr_array(matrix.sqrt() * brevity) for matrix in counts))

    def cosines(self, sources: Ints, targets: Ints) -> Floats:
        """Over whole phrases alone, which tells "Nobunaga Oda" from "Nobunaga"."""
        return dot_products(self._whole[0], self._whole[1], sources, targets)

    def significance(self, sources: Ints, targets: Ints) -> Floats:
        source, target = self._present
        shared = dot_products(source, target, sources, targets)
        ratio = association(shared, source.sum(axis=1)[sources], target.sum(axis=1)[targets], source.shape[1])
        return np.log1p(ratio.clip(0)).astype(np.float32)


class SharedNeighbours:
    """Translations stand near words that translate each other (Rapp, 1999)."""

    def __init__(self, sides: Sequence[Inventory]) -> None:
        self._frequencies = [side.items.frequencies for side in sides]
        self._counts = [_neighbour_counts(side) for side in sides]

    def vectors(self, lexicon: csr_array) -> tuple[Floats, Floats]:
        """Vectors with a column for each of the lexicon's commonest sure translations."""
        links = lexicon.tocoo()
        uses = np.minimum(self._frequencies[0][links.row], self._frequencies[1][links.col])
        order = np.argsort(-uses * links.data**2, kind="stable")
        seeds = order[links.data[order] > SEED_STRENGTH][:MOST_SEEDS]
        trust = min(1, len(seeds) / ENOUGH_SEEDS)
        return (
            _profiles(self._counts[0][:, links.row[seeds]], links.data[seeds]) * trust,
            _profiles(self._counts[1][:, links.col[seeds]], links.data[seeds]),
        )

    def near_pairs(self, source: Floats, target: Floats) -> tuple[Ints, Ints]:
        """Only common items are searched, since a few neighbours say too little to go by."""
        rows, columns = (
            np.argsort(-uses, kind="stable")[: min(MOST_SEARCHED, np.sum(uses >= FEWEST_USES))].astype(
                np.int32
            )
            for uses in self._frequencies
        )
        sources, targets = Space(source[rows], target[columns]).near_pairs()
        return rows[sources], columns[targets]


def _neighbour_counts(side: Inventory) -> csr_array:
    """How often each word is among the content words next to each item, the nearer counting for more."""
    text, spans = side.items.text, side.items.spans
    content = np.flatnonzero(side.word_of_token >= 0)
    words = side.word_of_token[content]
    sentences = np.append(text.sentence_of[content], np.full(WINDOW, -1))
    before, after = np.searchsorted(content, spans.starts) - 1, np.searchsorted(content, spans.ends)
    counts = csr_array((len(side), len(side)), dtype=np.float32)
    for distance in range(WINDOW):
        for places in (before - distance, after + distance):
            near = sentences[places] == side.sentences
            counts += tally(side.items.of_span[near], words[places[near]], counts.shape) / (1 + distance)
    return counts


def _profiles(counts: csr_array, strengths: Floats) -> Floats:
    """Rare neighbours weigh more, and the direction that all items share is taken out."""
    rarity = np.log((counts.sum() + 1) / (counts.sum(axis=0) + 1))
    vectors = unit_rows(counts.sqrt().toarray() * (strengths * rarity).astype(np.float32))
    shared = unit_rows(vectors.sum(axis=0, keepdims=True))
    vectors -= (vectors @ shared.T) * shared
    return unit_rows(vectors)
