"""A run's candidates as arrays in memory, for the work that looks at all of them: sorting and learning."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from django.db.models import QuerySet

from extraction.arrays import Flags
from extraction.languages.base import unaccented
from extraction.learning.model import Rows
from extraction.learning.queue import Answers, Queue
from termreview.review.models import IN_GLOSSARY, LEFT_OUT, Action, Outcome, Verdict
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

    def outcomes(self, unseen: Collection[str] = ()) -> pd.Series:
        """The outcome of each candidate that has one, by rank. This alone is read afresh every time."""
        rows = verdicts_in(self.run.project_id, self.run.target_language).values_list(*KEYS, "outcome")
        verdicts = pd.DataFrame(list(rows), columns=[*KEYS, "outcome"], dtype=object)
        verdicts = verdicts[~verdicts["source_key"].isin(unseen)]
        judged = self.keys[self.keys["source_key"].isin(verdicts["source_key"])]
        outcomes = judged.merge(verdicts, how="left", on=KEYS)["outcome"].set_axis(judged.index)
        non_terms = verdicts["source_key"][verdicts["outcome"] == Outcome.NOT_A_TERM]
        outcomes[outcomes.isna() & judged["source_key"].isin(non_terms)] = Outcome.NOT_A_TERM.value
        return outcomes.dropna()

    def answers(self) -> Answers:
        outcomes = self.outcomes()
        answers = Answers.none(len(self.keys))
        answers.accepted[outcomes.index] = outcomes.isin(IN_GLOSSARY)
        answers.rejected[outcomes.index] = outcomes.isin(LEFT_OUT)
        answers.disputed[outcomes.index] = outcomes == Outcome.DISPUTED
        held = Verdict.objects.filter(project=self.run.project_id, outcome__in=IN_GLOSSARY)
        imported = self._of_terms(held.filter(decision__action__place=Action.Place.TERMBASE))
        answers.imported[:] = answers.accepted & imported
        answers.accepted[imported] = False
        answers.known_term[:] = self._of_terms(held.exclude(language=self.run.target_language)) & ~imported
        return answers

    def _of_terms(self, verdicts: QuerySet[Verdict]) -> Flags:
        return self.keys["source_key"].isin(set(verdicts.values_list("source_key", flat=True))).to_numpy()


def catalogue(run: Run) -> Catalogue:
    return _catalogue(run, run.finished_at)


@lru_cache(maxsize=8)
def _catalogue(run: Run, finished_at: datetime | None) -> Catalogue:
    """A finished run never changes, but restoring a backup can give its id to another."""
    return Catalogue(run)
