"""Which document is about the same thing as which: by file name, by content, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from extraction.alignment.names import pair_names
from extraction.arrays import Ints, numbered
from extraction.comparable.similarity import Space, tally
from extraction.corpus import Collection, ComparableCorpus, Document
from extraction.languages import language, tokenise
from extraction.languages.sounds import sounds

Pairs = list[tuple[int, int]]

FEWEST_DOCUMENT_PAIRS = 10
"""Fewer pairs are no evidence, since nearly every common word shares its documents with every other."""
OPENING_CHARACTERS = 6000
"""How much of each document is read."""
ANCHOR_LETTERS = 7
NAMES_CHECKED = 150
FEWEST_TO_JUDGE = 8
"""With fewer pairs than this, their content cannot show that the names mislead."""
MOST_BEATEN = 0.3
"""The share of other documents that may be nearer than the named partner. Chance gives a half."""
CLEAR_LEAD = 1.25
CLEAR_BY_CHANCE = 2
FEWEST_PAIRED = 0.3
PASSAGE_SENTENCES = 8


@dataclass(frozen=True)
class Pairing:
    basis: Literal["name", "content", "none"]
    pairs: Pairs
    """Positions in the source's and the target's documents. No document is in two pairs."""
    summary: str

    def pairs_of_sentences(self, corpus: ComparableCorpus) -> list[Ints]:
        """For each side, the position in `pairs` of each sentence's document, or -1."""
        found = []
        for side, collection in enumerate((corpus.source, corpus.target)):
            pair_of_document = np.full(len(collection.names), -1, np.int32)
            pair_of_document[[pair[side] for pair in self.pairs]] = np.arange(len(self.pairs))
            found.append(np.repeat(pair_of_document, np.diff(collection.bounds)))
        return found


def pair_documents(corpus: ComparableCorpus) -> Pairing:
    source, target = corpus.source, corpus.target
    most = min(len(source.names), len(target.names))
    named = pair_names(source.names, target.names, source.language, target.language)
    if named and len(named) >= FEWEST_PAIRED * most and not _names_mislead(corpus, named):
        return Pairing("name", named, _summary(corpus, named, "file name"))
    if most > 1 and (matched := _by_content(corpus, most)):
        return Pairing("content", matched, _summary(corpus, matched, "content"))
    return Pairing("none", [], "The documents do not pair up, so each collection is read as a whole.")


def pair_passages(corpus: ComparableCorpus) -> list[Ints]:
    """Like `Pairing.pairs_of_sentences`, for the passages that are most alike, when documents don't pair."""
    passages = ComparableCorpus(_in_passages(corpus.source), _in_passages(corpus.target))
    sources, targets = _anchor_space(passages.source, passages.target).mutual_best()
    pairs = list(zip(sources.tolist(), targets.tolist(), strict=True))
    return Pairing("content", pairs, "").pairs_of_sentences(passages)


def _in_passages(collection: Collection) -> Collection:
    starts = [
        first for start, end in pairwise(collection.bounds) for first in range(start, end, PASSAGE_SENTENCES)
    ]
    return replace(collection, names=[""] * len(starts), bounds=[*starts, len(collection.sentences)])


def _anchor_space(source: Collection, target: Collection) -> Space:
    """Documents as vectors of what needs no dictionary: numbers, names and the stems of cognates."""
    source_documents, source_forms, source_anchors = _anchors(source)
    target_documents, target_forms, target_anchors = _anchors(target)
    columns, distinct = numbered(source_anchors + target_anchors)
    target_columns = columns[len(source_anchors) :]
    matrices = [
        tally(source_documents, columns[source_forms], (len(source.names), len(distinct))).log1p(),
        tally(target_documents, target_columns[target_forms], (len(target.names), len(distinct))).log1p(),
    ]
    spread = [np.bincount(matrix.indices, minlength=len(distinct)) for matrix in matrices]
    rarity = np.log((len(source.names) + len(target.names) + 1) / np.maximum(spread[0] + spread[1], 1))
    weights = rarity * (spread[0] > 0) * (spread[1] > 0)
    return Space(*(csr_array(matrix * weights) for matrix in matrices))


def _anchors(collection: Collection) -> tuple[Ints, Ints, list[str]]:
    """The document and the form of each telling token, and the anchor that each form gives."""
    openings = [_opening(collection.sentences[start:end]) for start, end in pairwise(collection.bounds)]
    tokens = tokenise(openings, collection.language)
    stop_words = language(collection.language).stop_words
    anchors = [sound[:ANCHOR_LETTERS] for sound in sounds(tokens.vocabulary, collection.language)]
    telling = np.array(
        [
            (len(anchor) > 3 or anchor.isdigit()) and word.lower() not in stop_words
            for word, anchor in zip(tokens.vocabulary, anchors, strict=True)
        ],
        bool,
    )[tokens.forms]
    return tokens.sentence_of[telling], tokens.forms[telling], anchors


def _opening(sentences: Sequence[str]) -> str:
    return " ".join(sentences)[:OPENING_CHARACTERS]


def _names_mislead(corpus: ComparableCorpus, named: Pairs) -> bool:
    """Two unrelated collections may both number their files from 1."""
    if len(named) < FEWEST_TO_JUDGE:
        return False
    sources, targets = zip(*named[:: -(-len(named) // NAMES_CHECKED)], strict=True)
    space = _anchor_space(_chosen(corpus.source, sources), _chosen(corpus.target, targets))
    cosines = csr_array(space.source @ space.target.T).toarray()
    own = cosines.diagonal()
    beaten = np.sum(cosines > own) + np.sum(cosines > own[:, None])
    beating = np.sum(cosines < own) + np.sum(cosines < own[:, None])
    # Between some scripts few documents share any anchor, and then the names have the benefit of the doubt.
    return bool(beaten > MOST_BEATEN * (beaten + beating + len(own)))


def _chosen(collection: Collection, documents: Sequence[int]) -> Collection:
    bounds, sentences = collection.bounds, collection.sentences
    return Collection.of(
        collection.language,
        [Document(collection.names[one], sentences[bounds[one] : bounds[one + 1]]) for one in documents],
    )


def _by_content(corpus: ComparableCorpus, most: int) -> Pairs:
    """The documents that are each other's nearest, provided that enough are so by a clear lead."""
    space = _anchor_space(corpus.source, corpus.target)
    sources, targets = space.mutual_best()
    runners_up = (space.forward.cosines[sources, 1] + space.backward.cosines[targets, 1]) / 2
    clear = np.sum(space.forward.cosines[sources, 0] > CLEAR_LEAD * runners_up)
    if clear < min(most, FEWEST_PAIRED * most + CLEAR_BY_CHANCE):
        return []
    return list(zip(sources.tolist(), targets.tolist(), strict=True))


def _summary(corpus: ComparableCorpus, pairs: Pairs, basis: str) -> str:
    found = f"{len(pairs):,} {'pair' if len(pairs) == 1 else 'pairs'} of documents, matched by {basis}."
    left = len(corpus.source.names) + len(corpus.target.names) - 2 * len(pairs)
    return f"{found} Documents without a partner: {left:,}." if left else found
