"""The geometry of the chart of precision and recall by rank. Coordinates are percentages of the plot."""

import math
from dataclasses import dataclass

from extraction.evaluation import Comparison, Counts, breakdowns

POINTS = 300
MOST_TICKS = 8
REACH = 4
"""How far the chart runs, in multiples of the gold's or the shortlist's size. Beyond that it is flat."""


@dataclass(frozen=True)
class Tick:
    x: float
    counts: Counts


@dataclass(frozen=True)
class RankChart:
    last: int
    lines: dict[str, str]
    """The points of an SVG polyline for each measure that is defined."""
    ticks: list[Tick]
    cutoff: int
    cutoff_x: float

    levels = [(level, 100 - level) for level in range(0, 101, 25)]

    @property
    def beyond(self) -> float:
        return 100 - self.cutoff_x


def rank_chart(comparison: Comparison, cutoff: int | None) -> RankChart | None:
    if not comparison.ranked or len(comparison.proposed) < 2 or comparison.expected.empty:
        return None
    shortlist = int(comparison.chosen(None).sum())
    marked = shortlist if cutoff is None else min(cutoff, len(comparison.proposed))
    last = min(len(comparison.proposed), max(REACH * max(shortlist, len(comparison.expected)), marked))
    curve = breakdowns.by_rank(comparison, last, POINTS)
    lines = {
        measure: " ".join(f"{100 * at.proposed / last:.2f},{100 - getattr(at, measure):.2f}" for at in curve)
        for measure in ("precision", "recall", "f1")
        if getattr(curve[0], measure) is not None
    }
    step = round_step(last / MOST_TICKS)
    ticks = [Tick(100 * rank / last, comparison.counts(rank)) for rank in range(step, last + 1, step)]
    return RankChart(last, lines, ticks, marked, 100 * marked / last)


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is no less than `least`."""
    power = 10 ** max(0, math.floor(math.log10(least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
