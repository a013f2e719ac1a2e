"""Joins lines that were broken only to fit a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

_SENTENCE_END = re.compile(r"[.!?:;…。！？][\"'”»)」』]*$")
_LIST_ITEM = re.compile(r"[•◦▪*–-]\s|\(?\w{1,2}[.)]\s")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_WIDEST_PAGE = 130
_NARROWEST_PAGE = 20


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether many lines run up to one margin and stop there in mid-sentence."""
    margin = _margin(lines)
    broken = [
        line
        for line, following in pairwise(lines)
        if len(line) > 0.8 * margin
        and following
        and not (_SENTENCE_END.search(line) or following[0].isupper())
    ]
    with_text = sum(map(bool, lines))
    at_margin = _NARROWEST_PAGE <= margin <= _WIDEST_PAGE and len(broken) > max(1, 0.25 * with_text)
    return at_margin and any(map(_SENTENCE_END.search, lines))


def unwrap(lines: Sequence[str]) -> Iterator[str]:
    margin = _margin(lines)
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        paragraph.append(line)
        if not _runs_on(line, following, margin):
            yield "".join(paragraph)
            paragraph = []
        elif not (line.endswith("-") or _UNSPACED.match(line[-1])):
            paragraph.append(" ")


def _runs_on(line: str, following: str, margin: int) -> bool:
    if not line or not following or _LIST_ITEM.match(following):
        return False
    return len(line) > 0.75 * margin or (following[0].islower() and not _SENTENCE_END.search(line))


def _margin(lines: Sequence[str]) -> int:
    lengths = sorted(len(line) for line in lines if line)
    return lengths[len(lengths) * 9 // 10] if lengths else 0
