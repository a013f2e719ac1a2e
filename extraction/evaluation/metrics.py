"""The arithmetic. Counts are kept and ratios derived last; a ratio of nothing is None, never 0."""

import math
from dataclasses import dataclass

import numpy as np

from extraction.arrays import Flags

Z_95 = 1.959964


def percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


@dataclass(frozen=True)
class Counts:
    right: int
    proposed: int
    expected: int
    exhaustive: bool = True
    """Whether a proposal that was not expected is thereby wrong. If not, precision is unknown."""

    @property
    def precision(self) -> float | None:
        return percent(self.right, self.proposed) if self.exhaustive else None

    @property
    def recall(self) -> float | None:
        return percent(self.right, self.expected)

    @property
    def f1(self) -> float | None:
        defined = self.exhaustive and self.expected
        return percent(2 * self.right, self.proposed + self.expected) if defined else None

    def as_json(self) -> dict[str, float | None]:
        return {
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "right": self.right,
            "proposed": self.proposed,
            "expected": self.expected,
        }


def average_precision(right: Flags, expected: int) -> float | None:
    """The mean, over all expected entries, of the precision at each one's rank; 0 for one never found."""
    ranks = np.flatnonzero(right) + 1
    return percent(float(np.sum(np.arange(1, len(ranks) + 1) / ranks)), expected)


def precision_at(right: Flags, rank: int) -> float | None:
    """As in TREC, the places that a shorter list leaves empty count as wrong."""
    return percent(int(right[:rank].sum()), rank) if len(right) else None


@dataclass(frozen=True)
class Estimate:
    """Precision as judged on a random sample."""

    right: int
    judged: int

    @property
    def precision(self) -> float | None:
        return percent(self.right, self.judged)

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% score interval, which stays sound near 0% and 100%."""
        if not self.judged:
            return None
        wrong, prior = self.judged - self.right, Z_95**2
        centre = self.right + prior / 2
        spread = Z_95 * math.sqrt(self.right * wrong / self.judged + prior / 4)
        scale = 100 / (self.judged + prior)
        return max(0.0, scale * (centre - spread)), min(100.0, scale * (centre + spread))

    def as_json(self) -> dict[str, float | None]:
        low, high = self.interval or (None, None)
        return {
            "precision": self.precision,
            "low": low,
            "high": high,
            "right": self.right,
            "judged": self.judged,
        }
