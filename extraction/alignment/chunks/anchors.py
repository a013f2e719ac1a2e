"""Anchor chunks: those that the word links join beyond doubt."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from extraction.arrays import Flags, Ints
from extraction.languages.chunking import Chunks, Kind

UNLINKED = -1
MOST_CHUNKS = 4


@dataclass(frozen=True)
class Phrases:
    """Chunks that translate each other share a number. The others are `UNLINKED`."""

    source: Ints
    target: Ints

    @property
    def count(self) -> int:
        return int(self.source.max(initial=UNLINKED)) + 1


def extents(phrase_of: Ints, count: int) -> tuple[Ints, Ints, Flags]:
    """Each phrase's first and last chunk on one side, and whether it holds all those between."""
    chunks = np.flatnonzero(phrase_of != UNLINKED)
    firsts, lasts = np.full(count, len(phrase_of), np.int32), np.full(count, -1, np.int32)
    np.minimum.at(firsts, phrase_of[chunks], chunks)
    np.maximum.at(lasts, phrase_of[chunks], chunks)
    return firsts, lasts, np.bincount(phrase_of[chunks], minlength=count) == lasts - firsts + 1


def content_links(source: Chunks, target: Chunks, links: Ints) -> Ints:
    """The links that tie chunks: articles and prepositions are too often linked to the wrong twin."""
    loose = [
        side.content[tokens] | (side.kinds[side.of_token[tokens]] == Kind.OTHER)
        for side, tokens in zip((source, target), links.T, strict=True)
    ]
    return links[loose[0] & loose[1]]


def anchor_chunks(source: Chunks, target: Chunks, links: Ints) -> Phrases:
    """Join runs of like chunks whose content words are all linked, and to each other alone."""
    links = content_links(source, target, links)
    split, size = len(source.kinds), len(source.kinds) + len(target.kinds)
    edges = source.of_token[links[:, 0]], split + target.of_token[links[:, 1]]
    count, groups = connected_components(
        coo_array((np.ones(len(links)), edges), (size, size)), directed=False
    )
    sides = np.split(groups, [split])
    first, second = (
        _kind_if_sound(chunks, group_of, count, linked)
        for chunks, group_of, linked in zip((source, target), sides, links.T, strict=True)
    )
    anchored = (first == second) & (first != UNLINKED)
    numbers = np.where(anchored, np.cumsum(anchored) - 1, UNLINKED).astype(np.int32)
    return Phrases(numbers[sides[0]], numbers[sides[1]])


def _kind_if_sound(chunks: Chunks, group_of: Ints, count: int, linked_tokens: Ints) -> Ints:
    """Each group's kind on this side, with PP counted as NP, or `UNLINKED` if it cannot be an anchor."""
    firsts, lasts, sound = extents(group_of, count)
    sound &= lasts - firsts < MOST_CHUNKS
    unmatched = chunks.content.copy()
    unmatched[linked_tokens] = False
    sound[group_of[chunks.of_token[unmatched]]] = False
    kinds = np.where(chunks.nominal, Kind.NP, chunks.kinds)
    lowest = np.full(count, Kind.OTHER, np.int32)
    np.minimum.at(lowest, group_of, kinds)
    return np.where(sound, lowest, UNLINKED)
