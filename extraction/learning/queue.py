"""The order in which source terms come up for review, for the web app and the simulation alike."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from extraction.arrays import Flags
from extraction.learning.model import Reals, Rows, corrected_logits, prior_logits

# What it adds to a pair's log odds that its source has been accepted in another language.
KNOWN_TERM = 2.0

# More of a termbase than this would drown out the reviewers.
MOST_EXAMPLES = 1_000


@dataclass(frozen=True)
class Answers:
    """What has been said of each candidate, in rank order."""

    accepted: Flags
    rejected: Flags
    disputed: Flags
    imported: Flags
    """Taken from a termbase, and so accepted without having come up."""
    known_term: Flags
    """Its source has been accepted with a translation in another language."""

    @classmethod
    def none(cls, candidates: int) -> Self:
        return cls(*np.zeros((5, candidates), bool))


@dataclass(frozen=True)
class Forecast:
    upcoming: Rows
    """The first open pair of each source term that has one, likeliest first."""
    good_terms_left: float


@dataclass(frozen=True)
class Queue:
    logits: Reals
    terms: Rows
    """A number for each candidate's source term, in order of first appearance."""
    features: NDArray[np.float16]

    @classmethod
    def of(cls, scores: ArrayLike, source_keys: ArrayLike, features: NDArray[np.float16]) -> Self:
        """Take the candidates in rank order."""
        terms, _ = pd.factorize(np.asarray(source_keys, object))
        return cls(prior_logits(np.asarray(scores, float)), terms, features)

    def forecast(self, answers: Answers) -> Forecast:
        """Each judged source term is one lesson: its first pair, and whether any translation was accepted."""
        firsts = self._first_of_each_term(np.arange(len(self.terms)))
        accepted, rejected, imported, known = (
            np.bincount(self.terms[flags], minlength=len(firsts)) > 0
            for flags in (answers.accepted, answers.rejected, answers.imported, answers.known_term)
        )
        good, bad = accepted | known, rejected & ~(accepted | known | imported)
        leads = self._first_of_each_term(
            np.flatnonzero(~(answers.accepted | answers.rejected | answers.disputed | answers.imported))
        )
        examples = firsts[imported & ~good]
        examples = examples[:: len(examples) // MOST_EXAMPLES + 1]
        logits = corrected_logits(
            self.logits + KNOWN_TERM * known[self.terms],
            self.features,
            leads,
            good=firsts[good],
            bad=firsts[bad],
            examples=examples,
            background=_next_after(examples, firsts[~(good | bad | imported)]),
        )
        is_new = ~(accepted | imported)[self.terms[leads]]
        return Forecast(leads[np.argsort(-logits, kind="stable")], float(expit(logits[is_new]).sum()))

    def card(self, lead: int) -> Rows:
        """The pairs shown with the pair `lead`, which comes first."""
        return lead + np.flatnonzero(self.terms[lead:] == self.terms[lead])

    def _first_of_each_term(self, rows: Rows) -> Rows:
        return rows[~pd.Index(self.terms[rows]).duplicated()]


def _next_after(rows: Rows, others: Rows) -> Rows:
    """For each row, the nearest of `others` that ranks below it, or else the last."""
    return others[np.minimum(np.searchsorted(others, rows), len(others) - 1)] if len(others) else others
