"""A run's candidates as arrays in memory, for the work that looks at all of them: sorting and learning."""

from datetime import datetime
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from extraction.languages.base import unaccented
from extraction.learning.model import Rows
from extraction.learning.queue import Queue
from termreview.review.models import Outcome
from termreview.review.selectors import verdicts_in
from termreview.runs.data import RunData
from termreview.runs.models import Run

KEYS = ["source_key", "target_key"]


class Catalogue:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.data = RunData(run)
        self._orders: dict[str, Rows] = {}

    @cached_property
    def keys(self) -> pd.DataFrame:
        return self.data.table(KEYS).astype(object)

    @cached_property
    def queue(self) -> Queue:
        return Queue.of(self.data.array("score"), self.keys["source_key"], self.data.features)

    def alphabetical(self, column: str) -> Rows:
        if column not in self._orders:
            names = [unaccented(text) for text in self.data.column(column).folded]
            self._orders[column] = np.array(sorted(range(len(names)), key=names.__getitem__), np.intp)
        return self._orders[column]

    def outcomes(self) -> pd.Series:
        """The outcome of each candidate that has one, by rank. This alone is read afresh every time."""
        rows = verdicts_in(self.run.project_id, self.run.target_language).values_list(*KEYS, "outcome")
        verdicts = pd.DataFrame(list(rows), columns=[*KEYS, "outcome"], dtype=object)
        judged = self.keys[self.keys["source_key"].isin(verdicts["source_key"])]
        outcomes = judged.merge(verdicts, how="left", on=KEYS)["outcome"].set_axis(judged.index)
        non_terms = verdicts["source_key"][verdicts["outcome"] == Outcome.NOT_A_TERM]
        outcomes[outcomes.isna() & judged["source_key"].isin(non_terms)] = Outcome.NOT_A_TERM.value
        return outcomes.dropna()


def catalogue(run: Run) -> Catalogue:
    return _catalogue(run, run.finished_at)


@lru_cache(maxsize=8)
def _catalogue(run: Run, finished_at: datetime | None) -> Catalogue:
    """A finished run never changes, but restoring a backup can give its id to another."""
    return Catalogue(run)
