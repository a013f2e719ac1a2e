"""One bootstrapping cycle: collect rules from the chunks between anchors, validate them, apply them."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, product

import numpy as np
import pandas as pd

from extraction.alignment.chunks.anchors import UNLINKED, Phrases, content_links
from extraction.arrays import Ints
from extraction.languages.chunking import Chunks, Kind
from extraction.languages.text import Tag
from extraction.progress import Progress, silent
from extraction.terms.measures import association

LEAST_ASSOCIATION = 10.83
"""The log-likelihood ratio that chance exceeds once in a thousand times."""
LONGEST_RUN = 3
LONGEST_SENTENCE = 80
"""In chunks. Longer ones would give thousands of idle guesses."""
GAP = -1
"""Stands for the words between the parts of a discontiguous pattern."""
OPENING, CLOSING = -2, -3
SIDES = ("source", "target")
COLUMNS = [
    f"{side}_{field}"
    for side in SIDES
    for field in ("first", "last", "contiguous", "abstract", "lexicalised")
]


@dataclass(frozen=True, slots=True)
class Piece:
    """Unlinked chunks that may be one side of a rule."""

    chunks: tuple[int, ...]
    nominal: bool
    ties: frozenset[int]
    """The links of its words."""
    neighbours: frozenset[int]
    """The anchors, or ends of the sentence, that it touches."""
    fills_gap: bool
    row: tuple[int, ...]
    """Its half of `COLUMNS`."""


class Sentence:
    """One side of a sentence pair, with chunks and tokens counted from its start."""

    def __init__(self, chunks: Chunks, phrase_of: Ints, ties: Ints, number: int) -> None:
        self.first, end = chunks.sentence_bounds[number : number + 2].tolist()
        tokens = slice(chunks.bounds[self.first], chunks.bounds[end])
        self.bounds = (chunks.bounds[self.first : end + 1] - tokens.start).tolist()
        self.kinds = chunks.kinds[self.first : end].tolist()
        self.phrases = [*phrase_of[self.first : end].tolist(), CLOSING, OPENING]  # Index -1 is the opening.
        self.tags, self.lemmas = chunks.text.tags[tokens].tolist(), chunks.text.lemmas[tokens].tolist()
        self.content, self.ties = chunks.content[tokens].tolist(), ties[tokens].tolist()

    def pieces(self) -> Iterator[Piece]:
        free = [
            chunk
            for chunk, phrase in enumerate(self.phrases)
            if phrase == UNLINKED and self.tags[self.bounds[chunk]] != Tag.PUNCT
        ]
        for _, members in groupby(enumerate(free), lambda placed: placed[1] - placed[0]):
            gap = tuple(chunk for _, chunk in members)
            for start, length in product(range(len(gap)), range(1, LONGEST_RUN + 1)):
                if start + length <= len(gap):
                    yield self._piece(gap[start : start + length], fills_gap=length == len(gap))
        # A verb and, further on, its participle or particle: "wordt … verwezenlijkt", "maak … los".
        verbs = [chunk for chunk in free if self.kinds[chunk] == Kind.VP]
        for verb, other in product(verbs, free):
            closes_clause = (
                self.phrases[other + 1] == CLOSING or self.tags[self.bounds[other + 1]] == Tag.PUNCT
            )
            if other > verb + 1 and self.kinds[other] > Kind.PP and closes_clause:
                yield self._piece((verb, other), fills_gap=False)

    def _piece(self, chunks: tuple[int, ...], fills_gap: bool) -> Piece:
        first, last = chunks[0], chunks[-1]
        contiguous = last - first < len(chunks)
        tokens = [token for chunk in chunks for token in range(self.bounds[chunk], self.bounds[chunk + 1])]
        ties = frozenset(self.ties[token] for token in tokens) - {UNLINKED}
        # A linked word carries its link's rank, so that N₁ ADJ₂ → ADJ₂ N₁ says which word goes where.
        ranks = {tie: rank for rank, tie in enumerate(sorted(ties), 1)}
        abstract = [(self.tags[token], ranks.get(self.ties[token], 0)) for token in tokens]
        words = [self.lemmas[token] for token in tokens if self.tags[token] != Tag.DET]
        ending = () if contiguous else (GAP,)
        return Piece(
            chunks,
            min(self.kinds[chunk] for chunk in chunks) <= Kind.PP,
            ties,
            frozenset((self.phrases[first - 1], self.phrases[last + 1])) - {UNLINKED},
            fills_gap,
            (
                self.first + first,
                self.first + last,
                contiguous,
                hash((*abstract, *ending)),
                hash((*words, *ending)),
            ),
        )


def bootstrap(
    source: Chunks, target: Chunks, links: Ints, anchors: Phrases, progress: Progress = silent
) -> Phrases:
    """Add to the anchors the chunks that valid rules join. `links` must be one to one."""
    found = _collect(source, target, content_links(source, target, links), anchors, progress)
    lexicalised = _strength(found["source_lexicalised"], found["target_lexicalised"])
    abstract = _strength(found["source_abstract"], found["target_abstract"]).where(found["placed"] > 0, 0)
    found["reach"] = sum(found[f"{side}_last"] - found[f"{side}_first"] for side in SIDES) * (lexicalised > 0)
    # A rule that names its words beats one that names their classes; of two as strong, the wider wins.
    ranked = found.assign(lexicalised=lexicalised, abstract=abstract)[(lexicalised > 0) | (abstract > 0)]
    return _apply(
        ranked.sort_values(["lexicalised", "reach", "placed", "abstract"], ascending=False), anchors
    )


def _collect(
    source: Chunks, target: Chunks, links: Ints, anchors: Phrases, progress: Progress
) -> pd.DataFrame:
    ties = [np.full(len(side.of_token), UNLINKED, np.int32) for side in (source, target)]
    ties[0][links[:, 0]] = ties[1][links[:, 1]] = links[:, 0]
    lengths = np.maximum(np.diff(source.sentence_bounds), np.diff(target.sentence_bounds))
    rows = array("q")
    for number in np.flatnonzero(lengths <= LONGEST_SENTENCE).tolist():
        if number % 500 == 0:
            progress("Learning translation rules", number / len(lengths))
        by_ties: dict[frozenset[int], list[Piece]] = {}
        for piece in Sentence(target, anchors.target, ties[1], number).pieces():
            by_ties.setdefault(piece.ties, []).append(piece)
        for left in Sentence(source, anchors.source, ties[0], number).pieces():
            for right in by_ties.get(left.ties, ()):
                if _may_correspond(left, right):
                    rows.extend((*left.row, *right.row, _placement(left, right)))
    return pd.DataFrame(
        np.frombuffer(rows, np.int64).reshape(-1, len(COLUMNS) + 1), columns=[*COLUMNS, "placed"]
    )


def _may_correspond(left: Piece, right: Piece) -> bool:
    one_to_several = min(len(left.chunks), len(right.chunks)) == 1
    return (
        one_to_several
        and left.nominal == right.nominal
        and bool(left.ties or left.neighbours & right.neighbours)
    )


def _placement(left: Piece, right: Piece) -> int:
    """How surely the links and anchors place the two opposite each other. Abstract rules need this."""
    if not (left.ties or len(left.neighbours & right.neighbours) == 2):
        return 0
    return 1 + (left.fills_gap and right.fills_gap)


def _strength(sources: pd.Series, targets: pd.Series) -> pd.Series:
    """The log-likelihood ratio of each row's rule, or 0 if the rule is not valid."""
    joint, first, second = (
        sources.groupby(by).transform("size") for by in ([sources, targets], sources, targets)
    )
    strength = pd.Series(association(joint, first, second, max(len(sources), 1)), sources.index)
    return strength.where((joint > 1) & (strength > LEAST_ASSOCIATION), 0)


def _apply(ranked: pd.DataFrame, anchors: Phrases) -> Phrases:
    sides, number = (anchors.source.tolist(), anchors.target.tolist()), anchors.count
    extents = [
        ranked[[f"{side}_first", f"{side}_last", f"{side}_contiguous"]].to_numpy().tolist() for side in SIDES
    ]
    for both in zip(*extents, strict=True):
        claimed = [
            (phrase_of, chunk)
            for phrase_of, (first, last, contiguous) in zip(sides, both, strict=True)
            for chunk in (range(first, last + 1) if contiguous else (first, last))
        ]
        if all(phrase_of[chunk] == UNLINKED for phrase_of, chunk in claimed):
            for phrase_of, chunk in claimed:
                phrase_of[chunk] = number
            number += 1
    return Phrases(np.array(sides[0], np.int32), np.array(sides[1], np.int32))
