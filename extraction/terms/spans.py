"""Stretches of tokens that have the shape of a term."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import regex
from numba import njit
from numpy.typing import NDArray

from extraction.arrays import Flags, Floats, Ints, ranges
from extraction.languages import language
from extraction.languages.base import Language
from extraction.languages.text import Tag, Text

Classes = NDArray[np.uint8]
"""A letter for each token, as its ASCII code. The patterns below are written in these:

N noun        A adjective    V verb        R adverb     9 number     < prefix     > suffix
o linker      p preposition  d article     & conjunction ' possessive  x letter or code
. anything that a term never holds
"""

BARRIER = ord(".")
LONGEST = 7
LETTERS = {
    Tag.NOUN: "N", Tag.PROPN: "N", Tag.X: "N", Tag.ADJ: "A", Tag.VERB: "V", Tag.ADV: "R", Tag.NUM: "9",
    Tag.ADP: "p", Tag.CCONJ: "&", Tag.PREFIX: "<", Tag.SUFFIX: ">",
}  # fmt: skip
WORD = regex.compile(r"(?=.*\p{L})\w[\w'‐‑&·-]*(?:\+\+|#)?|(?:\w\.){2,}")
CODE = regex.compile(
    r"""[\p{Latin}\p{Greek}\p{Cyrillic}\p{N}]             # a lone letter
    | (?!\p{Lu}{2,5}v?\d{1,2}$)(?!.*\p{Ll}{4}).*\p{N}.*   # a part number, though not "CO2" or "3-phase"
    | \p{Ll}{3,}\p{Lu}\w+ | (?:\p{Lu}\p{Ll}+){2,}\p{Lu}\w* # an identifier from a program
    | (?=.*\p{Greek})(?=.*\p{Latin})[^-]*                 # a variable from a formula
    """,
    regex.VERBOSE,
)

HEAD_FIRST_PHRASE = "A?N(?:[NAV]|RA|A&A)*x?"
HEAD_LAST_PHRASE = "x?(?:[NAV]|N'|A&A|RA)*(?:N|[NA]V)x?"
HEAD_FIRST = f"[AV]|AA|{HEAD_FIRST_PHRASE}(?:[op]d?(?:{HEAD_FIRST_PHRASE}|V))*"
HEAD_LAST = f"[AV]|{HEAD_LAST_PHRASE}(?:[op]d?{HEAD_LAST_PHRASE})*"
UNSPACED = "[AV]|[NA9x<][NA9x<>]*(?<=[N>])(?:o[NA<][N>]*(?<=[N>]))?"

_classes: WeakKeyDictionary[Text, Classes] = WeakKeyDictionary()


@dataclass(frozen=True)
class Spans:
    """Span `n` covers the tokens from `starts[n]` up to `ends[n]`, within one sentence."""

    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: NDArray[Any]) -> Self:
        return type(self)(self.starts[chosen], self.ends[chosen])

    @cached_property
    def lengths(self) -> Ints:
        return self.ends - self.starts

    def tokens(self) -> tuple[Ints, Ints]:
        """Every covered token, and the span that it belongs to."""
        return ranges(self.starts, self.ends), np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def total(self, values: NDArray[Any]) -> Floats:
        """Each span's sum of a value that is given for each token."""
        return _totals(values.astype(np.float32, copy=False), self.starts, self.ends)

    def nested(self) -> Flags:
        """Whether each span lies inside a longer one."""
        reach = np.zeros(self.ends.max(initial=0) + 1, np.int32)
        np.maximum.at(reach, self.starts, self.ends)
        reach_from_before = np.concatenate(([0], np.maximum.accumulate(reach)))
        return (reach[self.starts] > self.ends) | (reach_from_before[self.starts] >= self.ends)


@njit(cache=True, nogil=True)
def _totals(values: Floats, starts: Ints, ends: Ints) -> Floats:
    totals = np.zeros(len(starts), np.float32)
    for span in range(len(starts)):
        for token in range(starts[span], ends[span]):
            totals[span] += values[token]
    return totals


def candidate_spans(text: Text) -> Spans:
    """Noun phrases with all their nested parts, and lone adjectives and verbs, in the text's order."""
    declared = language(text.language)
    pattern = HEAD_FIRST if declared.head_first else HEAD_LAST if declared.spaced else UNSPACED
    return spans_matching(text, word_classes(text), pattern)


def word_classes(text: Text) -> Classes:
    if text not in _classes:
        _classes[text] = _classify(text)
    return _classes[text]


def _classify(text: Text) -> Classes:
    declared = language(text.language)
    readings, distinct = pd.factorize(text.forms.astype(np.int64) * len(Tag) + text.tags)
    letters = "".join(
        _word_class(text.vocabulary[form], Tag(tag), declared)
        for form, tag in (divmod(reading, len(Tag)) for reading in distinct.tolist())
    )
    return np.frombuffer(letters.encode(), np.uint8)[readings]


def content_words(text: Text) -> Flags:
    """Whether each token carries meaning of its own, and so should have a translation."""
    return of_class(text, "NAVR9x<>")


def of_class(text: Text, letters: str) -> Flags:
    table = np.zeros(128, bool)
    table[list(letters.encode())] = True
    return table[word_classes(text)]


def _word_class(spelt: str, tag: Tag, declared: Language) -> str:
    word, letter = spelt.lower(), LETTERS.get(tag, ".")
    if word == "'s":
        return "'"
    if letter == "9":
        return letter
    if not WORD.fullmatch(word) or "_" in word:
        return "."
    if tag == Tag.ADP or tag == Tag.DET:
        if word in declared.linkers:
            return "o"
        if word.rstrip("'") in declared.articles:
            return "d"
    if letter in "NAV" and CODE.fullmatch(spelt):
        return "x"
    if letter == "p":
        return letter if declared.spaced else "."
    if letter in "NAV<>" and word in declared.stop_words:
        return letter if tag == Tag.PROPN and spelt.isupper() else "."  # "IT" and "CAN" are acronyms.
    return letter


def spans_matching(text: Text, classes: Classes, pattern: str, longest: int = LONGEST) -> Spans:
    """All spans whose classes match, overlapping ones too. Each distinct sequence is tested only once."""
    matches = regex.compile(pattern).fullmatch
    starts = np.flatnonzero(classes != BARRIER).astype(np.int32)
    limits = text.bounds[1:][text.sentence_of]
    sequences, names = np.zeros(len(starts), np.int64), [""]
    found_starts, found_ends = [], []
    for length in range(1, longest + 1):
        sequences, distinct = pd.factorize(sequences * 128 + classes[starts + length - 1])
        names = [names[code // 128] + chr(code % 128) for code in distinct.tolist()]
        found = starts[np.array([bool(matches(name)) for name in names], bool)[sequences]]
        found_starts.append(found)
        found_ends.append(found + length)
        goes_on = (starts + length < limits[starts]) & (classes.take(starts + length, mode="clip") != BARRIER)
        starts, sequences = starts[goes_on], sequences[goes_on]
    spans = Spans(np.concatenate(found_starts), np.concatenate(found_ends))
    return spans[np.argsort(spans.starts, kind="stable")]
