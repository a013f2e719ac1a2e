"""A list laid beside a gold set. The matching is done, so that any figure takes milliseconds."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd

from extraction.arrays import Flags
from extraction.evaluation.matching import Matching
from extraction.evaluation.metrics import Counts, average_precision, percent, precision_at

PRECISION_RANKS = (10, 50, 100, 500, 1000)
JUDGED_ROWS = 1000
UNPLACED = -1


class Aside(IntEnum):
    """Why an entry is not scored."""

    ABSENT = 1  # Gold that never occurs in the corpus.
    HELPED = 2  # Gold that the method was given.
    GIVEN = 3  # The rest of what it was given.


@dataclass(frozen=True)
class Scores:
    counts: Counts
    """The entries above the cut-off. Like `by_side`, and unlike all that follows, this moves with it."""
    by_side: dict[str, Counts]
    """For pairs, the `source` and `target` terms alone, however they were paired."""
    candidates: int
    found: float | None
    """Gold entries that are anywhere in the list."""
    average_precision: float | None
    precision_at: dict[int, float | None]
    first_translation: float | None
    """Gold source terms whose first-listed translation is right; a term that the list lacks is wrong."""
    translation_accuracy: float | None
    """The same, of only those gold source terms that the list has."""
    judged_precision: float | None
    """Right ones among the first `JUDGED_ROWS` candidates whose source term the gold has."""
    judged: int

    @property
    def precision(self) -> float | None:
        return self.counts.precision

    @property
    def recall(self) -> float | None:
        return self.counts.recall

    @property
    def f1(self) -> float | None:
        return self.counts.f1

    def as_json(self) -> dict[str, Any]:
        return {
            **self.counts.as_json(),
            "candidates": self.candidates,
            "found": self.found,
            "average_precision": self.average_precision,
            **{f"precision_at_{rank}": value for rank, value in self.precision_at.items()},
            "first_translation": self.first_translation,
            "translation_accuracy": self.translation_accuracy,
            "judged_precision": self.judged_precision,
            "judged": self.judged,
            **{f"{side}_terms": counts.as_json() for side, counts in self.by_side.items()},
        }


@dataclass(frozen=True)
class Comparison:
    """All three tables of entries have these columns:

    source, target          as first spelt
    source_id, target_id    equal where terms match
    entry                   equal where both do
    length                  words in the first language's term
    frequency               segments that hold the entry; only if `located`
    """

    proposed: pd.DataFrame
    """The distinct candidates in rank order, with the flags `shortlisted` and `right`."""
    expected: pd.DataFrame
    """The distinct gold entries that are scored, with their `place` in `proposed`, or `UNPLACED`."""
    aside: pd.DataFrame
    """The entries that count neither way, and `why`."""
    contexts: pd.DataFrame
    """A few occurrences of each `entry`, with the offset columns of `Extraction.contexts`."""
    sides: dict[str, str]
    matching: Matching
    exhaustive: bool
    ranked: bool

    @property
    def located(self) -> bool:
        """Whether the entries were looked up in the corpus."""
        return "frequency" in self.expected

    @property
    def paired(self) -> bool:
        return len(self.sides) == 2

    @property
    def right(self) -> Flags:
        return self.proposed["right"].to_numpy()

    def set_aside(self, why: Aside) -> pd.DataFrame:
        return self.aside[self.aside["why"] == why]

    def chosen(self, cutoff: int | None) -> Flags:
        """The first `cutoff` candidates or, for None, the shortlist."""
        if cutoff is None:
            return self.proposed["shortlisted"].to_numpy()
        return np.arange(len(self.proposed)) < cutoff

    def retrieved(self, cutoff: int | None) -> Flags:
        """Which expected entries are among the chosen candidates."""
        return np.append(self.chosen(cutoff), False)[self.expected["place"].to_numpy()]

    def counts(self, cutoff: int | None = None) -> Counts:
        chosen = self.chosen(cutoff)
        return Counts(int(self.right[chosen].sum()), int(chosen.sum()), len(self.expected), self.exhaustive)

    def scores(self, cutoff: int | None = None) -> Scores:
        chosen, right, expected = self.chosen(cutoff), self.right, len(self.expected)
        rankable = self.exhaustive and self.ranked and expected > 0
        known = self.proposed.loc[self._of_gold_sources(), ["source_id", "right"]]
        firsts = known.drop_duplicates("source_id")["right"]
        judged = known["right"].head(JUDGED_ROWS)
        gold_sources = self.expected["source_id"].nunique() if self.paired else 0
        return Scores(
            counts=self.counts(cutoff),
            by_side={side: self._terms_alone(side, chosen) for side in self.sides if self.paired},
            candidates=len(right),
            found=percent(int(right.sum()), expected),
            average_precision=average_precision(right, expected) if rankable else None,
            precision_at={rank: precision_at(right, rank) if rankable else None for rank in PRECISION_RANKS},
            first_translation=percent(int(firsts.sum()), gold_sources),
            translation_accuracy=percent(int(firsts.sum()), len(firsts)),
            judged_precision=percent(int(judged.sum()), len(judged)) if self.ranked else None,
            judged=len(judged),
        )

    def _of_gold_sources(self) -> Flags:
        return self.proposed["source_id"].isin(self.expected["source_id"]).to_numpy() & self.paired

    def _terms_alone(self, side: str, chosen: Flags) -> Counts:
        column = f"{side}_id"
        helped = self.aside.loc[self.aside["why"] != Aside.ABSENT, column]
        expected = np.setdiff1d(self.expected[column], helped)
        # A term of an entry that is set aside is no mistake, though it earns nothing.
        unscored = np.setdiff1d(self.aside[column], expected)
        proposed = np.setdiff1d(self.proposed[column].to_numpy()[chosen], unscored)
        return Counts(int(np.isin(proposed, expected).sum()), len(proposed), len(expected), self.exhaustive)
