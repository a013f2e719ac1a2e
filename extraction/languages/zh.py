"""Chinese, split into the likeliest sequence of general-language words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from extraction.languages.base import Language
from extraction.languages.text import Tokens
from extraction.languages.tokeniser import split_chunks, word_pattern

LONGEST_WORD = 6
COST_OF_A_WORD = 9.0  # On the Zipf scale, 9 is a probability of one.
PIECES = regex.compile(r"(\p{Han}+)|\P{Han}+")


def likeliest_cuts(run: str) -> list[int]:
    best = [(0.0, 0)]
    for end in range(1, len(run) + 1):
        best.append(
            min(
                (best[start][0] + COST_OF_A_WORD - zipf, start)
                for start in range(max(0, end - LONGEST_WORD), end)
                if (zipf := LANGUAGE.zipf(run[start:end])) or start == end - 1
            )
        )
    cuts = [len(run)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return cuts[::-1]


def word_spans(chunk: str) -> Iterator[tuple[int, int]]:
    for piece in PIECES.finditer(chunk):
        if piece[1]:
            cuts = [piece.start() + cut for cut in likeliest_cuts(piece[1])]
            yield from pairwise(cuts)
        else:
            yield from (word.span() for word in word_pattern("").finditer(chunk, *piece.span()))


def tokenise(sentences: Sequence[str], code: str) -> Tokens:
    return split_chunks(sentences, code, word_spans)


LANGUAGE = Language("zh", spaced=False, tokeniser=tokenise)
