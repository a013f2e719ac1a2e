"""The order in which source terms come up for review, for the web app and the simulation alike."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from extraction.learning.model import Flags, Floats, Rows, corrected_chances, prior_logits


@dataclass(frozen=True)
class Answers:
    """What has been said of each candidate, in rank order. Disputed pairs are in neither."""

    accepted: Flags
    rejected: Flags

    @classmethod
    def none(cls, candidates: int) -> Self:
        return cls(np.zeros(candidates, bool), np.zeros(candidates, bool))


@dataclass(frozen=True)
class Forecast:
    upcoming: Rows
    """The first open pair of each source term that has one, likeliest first."""
    good_terms_left: float


@dataclass(frozen=True)
class Queue:
    logits: Floats
    terms: Rows
    """A number for each candidate's source term."""
    features: NDArray[np.float16]

    @classmethod
    def of(cls, scores: ArrayLike, source_keys: ArrayLike, features: NDArray[np.float16]) -> Self:
        """Take the candidates in rank order."""
        terms, _ = pd.factorize(np.asarray(source_keys, object))
        return cls(prior_logits(np.asarray(scores, float)), terms, features)

    def forecast(self, answers: Answers) -> Forecast:
        answered = answers.accepted | answers.rejected
        lessons = np.flatnonzero(answered)
        chances = corrected_chances(self.logits, self.features, lessons, answers.accepted[lessons])
        leads = self._first_of_each_term(np.flatnonzero(~answered))
        return Forecast(leads[np.argsort(-chances[leads], kind="stable")], float(chances[leads].sum()))

    def card(self, lead: int) -> Rows:
        """The pairs shown with the pair `lead`, which comes first."""
        return lead + np.flatnonzero(self.terms[lead:] == self.terms[lead])

    def _first_of_each_term(self, rows: Rows) -> Rows:
        return rows[np.sort(np.unique(self.terms[rows], return_index=True)[1])]
