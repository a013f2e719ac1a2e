"""Splitting sentences into tokens. Each distinct space-free chunk is examined only once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain

import numpy as np
import regex

from extraction.arrays import bounds_of, numbered, ranges
from extraction.languages.text import Tokens

ADDRESS = r"(?:https?://|www\.)\S*[\w/]|[\w.+-]{1,64}@\w+(?:[.-]\w+)+"
PLACEHOLDER = r"%(?:\d+\$|\(\w+\))?[-+.\d]*[a-z]\b|%\d+|\$?\{+\w*\}+|</?\w+/?>|&\w+;|\$[a-z_]+"
INITIALS = r"(?:\p{L}\.){2,}(?!\w)"
JOINER = r"[-‐‑&·']|(?<=\d)[.,:](?=\d)|(?<=\w\w)\.(?=(?-i:[a-z]{2,4})\b)"


@cache
def word_pattern(clitics: str) -> regex.Pattern[str]:
    """Hyphenated words, addresses and placeholders stay whole; clitics come apart."""
    clitic = clitics or "(?!)"
    word = rf"\w+(?:(?!{clitic})(?:{JOINER})\w+)*(?:\+\+|(?<=\b\w)#)?"
    return regex.compile(rf"{ADDRESS}|{PLACEHOLDER}|{clitic}|{INITIALS}|{word}|\.+|\S", regex.IGNORECASE)


def split_chunks(
    sentences: Sequence[str], code: str, word_spans: Callable[[str], Iterable[tuple[int, int]]]
) -> Tokens:
    """Split at spaces, and then each chunk at the character offsets that `word_spans` gives for it."""
    chunks, distinct = numbered(
        chain.from_iterable(sentence.replace("’", "'").split(" ") for sentence in sentences)
    )
    spans = [list(word_spans(chunk)) for chunk in distinct]
    forms, vocabulary = numbered(
        chunk[start:end] for chunk, found in zip(distinct, spans, strict=True) for start, end in found
    )
    offsets = np.array([span for found in spans for span in found], np.int32).reshape(-1, 2)
    piece_bounds = bounds_of([len(found) for found in spans])
    pieces = ranges(piece_bounds[chunks], piece_bounds[chunks + 1])
    counts = np.diff(piece_bounds)[chunks]

    chunk_bounds = bounds_of([sentence.count(" ") + 1 for sentence in sentences])
    positions = bounds_of(np.array([len(chunk) + 1 for chunk in distinct], np.int32)[chunks])
    chunk_starts = positions[:-1] - np.repeat(positions[chunk_bounds[:-1]], np.diff(chunk_bounds))
    shifts = np.repeat(chunk_starts, counts)
    starts, ends = offsets[pieces, 0] + shifts, offsets[pieces, 1] + shifts
    return Tokens(code, sentences, bounds_of(counts)[chunk_bounds], starts, ends, forms[pieces], vocabulary)


def split_words(sentences: Sequence[str], code: str, clitics: str) -> Tokens:
    find = word_pattern(clitics).finditer
    return split_chunks(
        sentences,
        code,
        lambda chunk: [(0, len(chunk))] if chunk.isalpha() else map(regex.Match.span, find(chunk)),
    )


def pretokenised(sentences: Sequence[str], code: str) -> Tokens:
    """Take the spaces in each sentence as its only token boundaries."""
    return split_chunks(sentences, code, lambda chunk: [(0, len(chunk))] if chunk else [])
