"""Translating a term by its parts, and learning the parts' translations from whole terms."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints
from extraction.comparable.inventory import Inventory
from extraction.comparable.spelling import packed
from extraction.comparable.topics.model import Bag
from extraction.comparable.topics.model1 import model1

SHORTEST_ECHO = 4
ECHO_WORTH = 0.8
WEAKEST_LINK = 0.03
BELIEVED = 0.4


class Anatomy(NamedTuple):
    """What the compiled loop needs of an inventory."""

    part_bounds: Ints
    parts: Ints
    letters: NDArray[np.uint8]
    letter_bounds: Ints


@dataclass(frozen=True)
class Matches:
    """Pairs of items, each with how far we believe that the two translate each other."""

    sources: Ints
    targets: Ints
    beliefs: Floats


@dataclass(frozen=True)
class Lexicon:
    """Source words by target words, with strengths from 0 to 1."""

    translations: csr_array
    part_links: csr_array
    """What the longer terms alone have to say."""


def learn_lexicon(source: Inventory, target: Inventory, matches: Matches) -> Lexicon:
    sources, targets, beliefs = matches.sources, matches.targets, matches.beliefs
    simple = (source.sizes[sources] == 1) & (target.sizes[targets] == 1)
    teaching = ~simple & (beliefs > BELIEVED)
    links = _part_links(source, target, sources[teaching], targets[teaching])

    order = np.flatnonzero(simple & (beliefs > WEAKEST_LINK**2))
    order = order[np.argsort(-beliefs[order], kind="stable")]
    rows, columns = source.first_parts[sources[order]], target.first_parts[targets[order]]
    best = np.unique(rows.astype(np.int64) << 32 | columns, return_index=True)[1]
    direct = csr_array((np.sqrt(beliefs[order[best]]), (rows[best], columns[best])), links.shape)
    return Lexicon(csr_array(direct.maximum(links)), links)


def _part_links(source: Inventory, target: Inventory, sources: Ints, targets: Ints) -> csr_array:
    """Align the words within these term pairs: "rotor blade" and "pale de rotor" vouch for blade and pale."""
    left, right = source.parts[sources].tocoo(), target.parts[targets].tocoo()
    rows, columns, forward, backward = model1(Bag(left.row, left.col), Bag(right.row, right.col))
    shape = len(source), len(target)
    if not len(rows):
        return csr_array(shape, dtype=np.float32)
    seen = np.minimum(forward * np.bincount(left.col)[rows], backward * np.bincount(right.col)[columns])
    others = np.maximum(seen - 1, 0)  # A pair must not vouch for itself.
    strengths = (np.sqrt(np.maximum(forward, backward)) * others / (others + 1)).astype(np.float32)
    kept = strengths > WEAKEST_LINK
    return csr_array((strengths[kept], (rows[kept], columns[kept])), shape)


def coverage(
    source: Inventory, target: Inventory, lexicon: csr_array, sources: Ints, targets: Ints
) -> Floats:
    """Two rows: the mean and the least of how well each source's words are accounted for in its target.

    A word is accounted for by a translation in the lexicon, or by its own sound, as 天満 is in "Tenmangu".
    """
    entries = (
        lexicon.indptr.astype(np.int32),
        lexicon.indices.astype(np.int32),
        lexicon.data.astype(np.float32),
    )
    return _coverage(_anatomy(source), _anatomy(target), *entries, sources, targets)


def _anatomy(side: Inventory) -> Anatomy:
    return Anatomy(
        side.parts.indptr.astype(np.int32), side.parts.indices.astype(np.int32), *packed(side.sounds)
    )


@njit(cache=True, nogil=True)
def _coverage(
    source: Anatomy,
    target: Anatomy,
    bounds: Ints,
    columns: Ints,
    values: Floats,
    sources: Ints,
    targets: Ints,
) -> Floats:
    found = np.zeros((2, len(sources)), np.float32)
    for pair in range(len(sources)):
        item, other = sources[pair], targets[pair]
        words = source.parts[source.part_bounds[item] : source.part_bounds[item + 1]]
        other_words = target.parts[target.part_bounds[other] : target.part_bounds[other + 1]]
        other_sound = target.letters[target.letter_bounds[other] : target.letter_bounds[other + 1]]
        least = 1.0 if len(words) else 0.0
        for word in words:
            sound = source.letters[source.letter_bounds[word] : source.letter_bounds[word + 1]]
            best = ECHO_WORTH if len(sound) >= SHORTEST_ECHO and _contains(other_sound, sound) else 0.0
            for other_word in other_words:
                for place in range(bounds[word], bounds[word + 1]):
                    if columns[place] == other_word:
                        best = max(best, values[place])
            found[0, pair] += best / len(words)
            least = min(least, best)
        found[1, pair] = least
    return found


@njit(cache=True, inline="always")
def _contains(whole: NDArray[np.uint8], piece: NDArray[np.uint8]) -> bool:
    for start in range(len(whole) - len(piece) + 1):
        length = 0
        while length < len(piece) and whole[start + length] == piece[length]:
            length += 1
        if length == len(piece):
            return True
    return False
