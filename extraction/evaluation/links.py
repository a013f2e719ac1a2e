"""Word alignments against gold links, after Och and Ney (2003)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extraction.errors import InputError
from extraction.evaluation.metrics import percent

Link = tuple[int, int]
WRITTEN_LINK = re.compile(r"(\d+)([-p?])(\d+)")


@dataclass(frozen=True)
class LinkScores:
    precision: float | None
    recall: float | None
    error_rate: float | None


def parse_links(line: str) -> tuple[set[Link], set[Link]]:
    """A sentence's sure links, written `0-1`, and all its possible ones, which add those written `0p1`."""
    sure, possible = set(), set()
    for written in line.split():
        if not (parts := WRITTEN_LINK.fullmatch(written)):
            raise InputError(f"“{written}” is not a link such as 0-1.")
        link = int(parts[1]), int(parts[3])
        possible.add(link)
        if parts[2] == "-":
            sure.add(link)
    return sure, possible


def score_links(found: Sequence[str | Iterable[Link]], gold_lines: Sequence[str]) -> LinkScores:
    """Score each sentence's links, given as pairs of positions or written as a line."""
    if len(found) != len(gold_lines):
        raise InputError(f"There are links for {len(found)} sentences, and gold for {len(gold_lines)}.")
    proposed = expected = sure_hits = possible_hits = 0
    for given, gold_line in zip(found, gold_lines, strict=True):
        links = parse_links(given)[1] if isinstance(given, str) else {(int(i), int(j)) for i, j in given}
        sure, possible = parse_links(gold_line)
        proposed += len(links)
        expected += len(sure)
        sure_hits += len(links & sure)
        possible_hits += len(links & possible)
    return LinkScores(
        precision=percent(possible_hits, proposed),
        recall=percent(sure_hits, expected),
        error_rate=percent(proposed + expected - sure_hits - possible_hits, proposed + expected),
    )
