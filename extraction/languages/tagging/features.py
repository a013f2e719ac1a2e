"""What the tagger knows about a word, worked out once for each word type."""

from collections.abc import Sequence
from enum import IntEnum
from zlib import crc32

import numpy as np
import regex
from numpy.typing import NDArray

from extraction.languages.tagging.lexicon import Lexicon

Traits = NDArray[np.uint32]

Trait = IntEnum(
    "Trait",
    "WORD SHAPE END1 END2 END3 END4 END5 START2 START4 LEMMA LEMMA_END INFLECTION PARADIGM LISTED LAST_PART",
    start=0,
)

SHAPE_RUNS = regex.compile(
    r"(?P<X>\p{Lu}{2,})|(?P<C>\p{Lu})|(?P<x>[\p{L}\p{M}--\p{Lu}]+)|(?P<d>\d+)", regex.V1
)


def shape(word: str) -> str:
    """The word's runs of capitals, letters and digits: `Anti-IgG4` is `Cx-CxCd`."""
    if word.isalpha() and word.islower():
        return "x"
    return SHAPE_RUNS.sub(lambda run: run.lastgroup, word)[:6]


def describe(word: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The word's value for each `Trait`."""
    lower = word.lower()
    last_part = lexicon.head_of(lower)
    lemma, listed = lexicon.look_up(last_part)
    stem = next(at for at in range(len(lemma), -1, -1) if last_part.startswith(lemma[:at]))
    return (
        lower,
        shape(word),
        *(lower[-length:] for length in range(1, 6)),
        lower[:2],
        lower[:4],
        lemma,
        f"{listed} {lemma[-3:]}",
        f"{listed} {last_part[stem:]} {lemma[stem:]}",
        lexicon.paradigm(lemma),
        f"{listed} {last_part == lower}",
        last_part,
    )


def traits_of(vocabulary: Sequence[str], language: str) -> Traits:
    """A row of hashed traits for each word."""
    lexicon = Lexicon(language)
    hashes = (crc32(value.encode()) for word in vocabulary for value in describe(word, lexicon))
    return np.fromiter(hashes, np.uint32, len(vocabulary) * len(Trait)).reshape(-1, len(Trait))
