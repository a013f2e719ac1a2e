"""One side of the text as the aligner sees it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, numbered
from extraction.languages import language
from extraction.languages.sounds import sounds
from extraction.languages.text import Tokens

KINDS = 151
"""The commonest words each learn their own jumps, and all the others share the last kind."""
UNLINKED_ODDS = 0.05


class Words(NamedTuple):
    bounds: Ints
    ids: Ints
    """Each token's word type. The arrays below have a row for each type."""
    counts: Floats
    unlinked: Floats
    """How readily the word goes without a translation."""
    kinds: Ints
    spelling: NDArray[np.uint64]
    """128 bits, set by the pairs of letters that the word's sound holds."""


def words_of(tokens: Tokens, bounds: Ints) -> Words:
    declared = language(tokens.language)
    types, names = numbered(
        word.lower() if word.lower() in declared.stop_words else declared.lemma(word)
        for word in tokens.vocabulary
    )
    ids = types[tokens.forms]
    counts = np.bincount(ids, minlength=len(names)).astype(np.float32)
    kinds = np.full(len(names), KINDS - 1, np.int32)
    commonest = np.argsort(-counts, kind="stable")[: KINDS - 1]
    kinds[commonest] = np.arange(len(commonest))
    spelt = [sound or name for name, sound in zip(names, sounds(names, tokens.language), strict=True)]
    spelling = np.array([_letter_pairs(word) for word in spelt], np.uint64).reshape(-1, 2)
    return Words(bounds, ids, counts, np.full(len(names), UNLINKED_ODDS, np.float32), kinds, spelling)


def with_linked_counts(words: Words, linked: Floats) -> Words:
    """Let the words that were seldom linked go unlinked more readily."""
    rate = np.clip((linked + 2) / (words.counts + 3), 0.05, 0.95)
    return words._replace(unlinked=(UNLINKED_ODDS * (1 - rate) / rate).astype(np.float32))


def incidence(words: Words) -> csr_array:
    """Which word types (columns) each sentence (row) holds."""
    shape = len(words.bounds) - 1, len(words.counts)
    matrix = csr_array((np.ones(len(words.ids), np.float32), words.ids, words.bounds), shape, copy=True)
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _letter_pairs(word: str) -> tuple[int, int]:
    bits = 0
    for first, second in pairwise(f"<{word[:24]}>"):
        bits |= 1 << (ord(first) * 2654435761 + ord(second) * 3928791 >> 7) % 128
    return divmod(bits, 1 << 64)
