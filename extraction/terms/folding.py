"""Folding spans into terms: "Seat belts" and "seat-belt" are one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, Ints, bounds_of, first_of_each, numbered
from extraction.languages import key_words, language
from extraction.languages.text import Tag, Tags, Text
from extraction.terms.spans import Spans, content_words

HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Terms:
    """Terms are numbered from 0 by first appearance."""

    text: Text
    spans: Spans
    of_span: Ints
    count: int

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        return np.bincount(self.of_span, minlength=self.count)

    @cached_property
    def examples(self) -> Spans:
        """Each term's first occurrence."""
        return self.spans[first_of_each(self.of_span, self.count)]

    @cached_property
    def words(self) -> csr_array:
        """Which lemmas (columns) are the content words of each term (row); a row adds up to one."""
        tokens, owners = self.examples.tokens()
        kept = content_words(self.text)[tokens]
        sizes = np.bincount(owners[kept], minlength=self.count)
        entries = (
            (1 / sizes[owners[kept]]).astype(np.float32),
            self.text.lemmas[tokens[kept]],
            bounds_of(sizes),
        )
        return csr_array(entries, (self.count, len(self.text.lemma_names)))

    @cached_property
    def kinds(self) -> Tags:
        """For each span: a lone verb's or adjective's tag, or else that of a noun."""
        tags = self.text.tags[self.spans.starts]
        stands_out = (self.spans.lengths == 1) & ((tags == Tag.VERB) | (tags == Tag.ADJ))
        return np.where(stands_out, tags, Tag.NOUN).astype(np.uint8)

    @cached_property
    def relative_sizes(self) -> Floats:
        """The logarithm of each term's share of the text's characters, which is comparable across scripts."""
        widths = self.text.ends - self.text.starts
        return np.log(self.examples.total(widths) / max(widths.sum(), 1)).astype(np.float32)

    def mean(self, values: NDArray[Any]) -> Floats:
        """Each term's mean of a value that is given for each span."""
        return (np.bincount(self.of_span, values, self.count) / self.frequencies).astype(np.float32)


def fold(text: Text, spans: Spans) -> Terms:
    """Spans become one term when their dictionary forms would have the same `term_key`."""
    lone = np.flatnonzero(spans.lengths == 1)
    citations, cited_words = citation_forms(text, spans.starts[lone])
    hashes = _key_hashes(text.vocabulary, text.language, text.forms, spans)
    each = np.arange(len(lone), dtype=np.int32)
    hashes[lone] = _key_hashes(cited_words, text.language, citations, Spans(each, each + 1))
    of_span, distinct = pd.factorize(hashes)
    return Terms(text, spans, of_span.astype(np.int32), len(distinct))


def citation_forms(text: Text, tokens: Ints) -> tuple[Ints, list[str]]:
    """How tokens are cited when they stand alone: verbs and agreeing adjectives by their lemma."""
    declared = language(text.language)
    # An English adjective's lemma can be a verb ("used"); Dutch and German ones are left to `Citer`.
    adjectives_agree = declared.head_first or not (declared.plurals or declared.agree)
    tags = text.tags[tokens]
    inflects = (tags == Tag.VERB) | ((tags == Tag.ADJ) & adjectives_agree)
    lemmas = np.where(inflects, text.lemmas[tokens], -1)
    readings, distinct = pd.factorize(text.forms[tokens].astype(np.int64) << 32 | (lemmas + 1))

    def cited(reading: int) -> str:
        word, lemma = text.vocabulary[reading >> 32], (reading & 0xFFFFFFFF) - 1
        # A lemma far rarer than its form is the lemmatiser's slip, or the tagger's.
        is_plausible = lemma >= 0 and declared.zipf(text.lemma_names[lemma]) > declared.zipf(word) - 1.5
        if is_plausible or (lemma >= 0 and not declared.spaced):
            return declared.plain_adjective(text.lemma_names[lemma])
        return word

    citations, names = numbered(map(cited, distinct.tolist()))
    return citations[readings], names


def _key_hashes(vocabulary: Sequence[str], code: str, forms: Ints, spans: Spans) -> NDArray[np.uint64]:
    """Hash the letters of each span's key, without ever building the strings."""
    articles = language(code).articles
    split = [key_words(word, code) for word in vocabulary]
    inner = ["".join([part for part in parts if part not in articles]) for parts in split]
    last = ["".join([part for part in parts[:-1] if part not in articles] + parts[-1:]) for parts in split]
    keys = inner + last
    letters = np.frombuffer("".join(keys).encode("utf-32-le"), np.uint32)
    return _hash_spans(letters, bounds_of([len(key) for key in keys]), forms, spans.starts, spans.ends)


@njit(cache=True, nogil=True)
def _hash_spans(
    letters: NDArray[np.uint32], bounds: Ints, forms: Ints, starts: Ints, ends: Ints
) -> NDArray[np.uint64]:
    hashes = np.zeros(len(starts), np.uint64)
    for span in range(len(starts)):
        for token in range(starts[span], ends[span]):
            key = forms[token] + (len(bounds) // 2 if token == ends[span] - 1 else 0)
            for place in range(bounds[key], bounds[key + 1]):
                hashes[span] = mixed_in(hashes[span], letters[place])
    return hashes


@njit(cache=True, nogil=True, inline="always")
def mixed_in(running: np.uint64, value: int) -> np.uint64:
    """Extend a hash by one value."""
    mixed = (running ^ np.uint64(value)) * HASH_BASE
    return mixed ^ (mixed >> np.uint64(29))
