"""Finding many terms in many sentences at once, whatever their case, inflection, hyphens and articles.

A span of tokens is spelt as its base forms run together, and that spelling is hashed. All spans grow a
token at a time, and one is dropped as soon as no term begins that way.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pandas as pd

from extraction.languages import key_words, language, tokenise
from extraction.languages.text import Text, Tokens

BASE = 0x9E3779B97F4A7C15
MODULUS = 2**64
BREAKS = set(',;:.!?()[]«»“”"、。「」（）')
LONGEST_SPAN = 30
BLOCK = 50_000


def find_terms(terms: Sequence[str], sentences: Sequence[str], code: str) -> pd.DataFrame:
    """Every occurrence, nested ones too: positions `term` and `sentence`, and offsets `start` and `end`."""
    hashes = [_prefix_hashes(spelling) for spelling in _spellings(terms, code)]
    prefixes = pd.Index(np.unique(np.array([value for each in hashes for value in each], np.uint64)))
    wanted = pd.DataFrame(
        {"term": range(len(terms)), "hash": np.array([each[-1] for each in hashes], np.uint64)}
    )
    found = [
        spans.merge(wanted, on="hash").assign(sentence=lambda hits, first=first: hits["sentence"] + first)
        for first in range(0, len(sentences) if terms else 0, BLOCK)
        for tokens in _readings(tokenise(sentences[first : first + BLOCK], code))
        for spans in _spans(tokens, prefixes)
    ]
    columns = ["sentence", "start", "end", "term"]
    if not found:
        return pd.DataFrame(columns=columns, dtype=int)
    return pd.concat(found)[columns].drop_duplicates().sort_values(columns, ignore_index=True)


def _readings(tokens: Tokens) -> Iterator[Tokens]:
    """The words as written, and as base forms too where only the tokeniser knows them."""
    yield tokens
    if isinstance(tokens, Text):
        yield replace(tokens, forms=tokens.lemmas, vocabulary=tokens.lemma_names)


def _forms(tokens: Tokens) -> tuple[list[str], list[str]]:
    """Each word's spelling at the end of a term, and inside one, where articles don't count."""
    declared = language(tokens.language)
    last, inner = [], []
    for form in tokens.vocabulary:
        words = key_words(form, tokens.language) or ([form] if form in BREAKS else [])
        last.append("".join(map(declared.lemma, words)))
        inner.append("".join(declared.lemma(word) for word in words if word not in declared.articles))
    return last, inner


def _spellings(terms: Sequence[str], code: str) -> Iterator[str]:
    tokens = tokenise(terms, code)
    last, inner = _forms(tokens)
    for start, end in zip(tokens.bounds, tokens.bounds[1:], strict=False):
        forms = [form for form in tokens.forms[start:end].tolist() if last[form]]
        yield "".join([inner[form] for form in forms[:-1]] + [last[form] for form in forms[-1:]])


def _prefix_hashes(spelling: str) -> list[int]:
    return list(
        accumulate(map(ord, spelling), lambda value, char: (value * BASE + char) % MODULUS, initial=0)
    )


class _Appender:
    """Extends the hashes of spellings by one word each."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self.hashes = np.array([_prefix_hashes(spelling)[-1] for spelling in spellings], np.uint64)
        self.shifts = np.array([pow(BASE, len(spelling), MODULUS) for spelling in spellings], np.uint64)

    def __call__(self, hashes: np.ndarray, forms: np.ndarray) -> np.ndarray:
        return hashes * self.shifts[forms] + self.hashes[forms]


def _spans(tokens: Tokens, prefixes: pd.Index) -> Iterator[pd.DataFrame]:
    """For each length, the spans that spell the beginning of a term."""
    with_last, with_inner = map(_Appender, _forms(tokens))
    firsts = np.arange(len(tokens.forms))
    hashes = np.zeros(len(firsts), np.uint64)
    for extra in range(LONGEST_SPAN):
        forms = tokens.forms[firsts + extra]
        whole = with_last(hashes, forms)
        hit = (prefixes.get_indexer(whole) >= 0) & (with_last.hashes[forms] != 0)
        yield pd.DataFrame(
            {
                "hash": whole[hit],
                "sentence": tokens.sentence_of[firsts[hit]],
                "start": tokens.starts[firsts[hit]],
                "end": tokens.ends[firsts[hit] + extra],
            }
        )
        hashes = with_inner(hashes, forms)
        has_next = firsts + extra + 1 < tokens.bounds[tokens.sentence_of[firsts] + 1]
        alive = has_next & (hashes != 0) & (prefixes.get_indexer(hashes) >= 0)
        firsts, hashes = firsts[alive], hashes[alive]
        if not len(firsts):
            return
