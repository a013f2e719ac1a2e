"""A logistic correction on top of a method's score, fitted to the reviewers' answers.

The score's logit is an offset and every weight is pulled towards zero, so with no answers the order is
the method's own, and it moves only as far as the answers justify.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from extraction.arrays import Flags, unit_rows

Reals = NDArray[np.float64]
Rows = NDArray[np.intp]

# How far each kind of weight is expected to stray from zero, before any answer.
LEVEL_SPREAD = 1.0
SLOPE_SPREAD = 0.2
FEATURE_SPREAD = 0.07

# What the weights leave unexplained in an answer spreads to the candidates most like it.
LIKENESS_VARIANCE = 3.0
LIKENESS_FALLOFF = 5.0
MOST_NEIGHBOURS = 1_000
MOST_REACHED = 5_000

CERTAINTY = 1e-4
MOST_STEPS = 50


def prior_logits(scores: Reals) -> Reals:
    """Read scores as probabilities. Where they are something else, trust only their order."""
    if len(scores) and (scores.min() < 0 or scores.max() > 1):
        ranks = np.arange(len(scores))
        scores = 0.6 / (1 + ranks / (0.1 * len(scores) + 1)) ** 2
    return np.log((scores + CERTAINTY) / (1 - scores + CERTAINTY))


def corrected_logits(
    logits: Reals,
    features: NDArray[np.float16],
    rows: Rows,
    *,
    good: Rows,
    bad: Rows,
    examples: Rows,
    background: Rows,
) -> Reals:
    """The log odds that each of `rows` will be accepted, given that `good` ones were and `bad` ones not.

    A termbase gives `examples` but no bad terms. They are contrasted with a `background` of unjudged terms
    of the same rank, which shows what its terms are like and says nothing of how many more there are.
    """
    groups = [good, bad, examples, background]
    lessons, sizes = np.concatenate(groups), [len(group) for group in groups]
    if not len(lessons):
        return logits[rows]
    is_good, is_judged = np.repeat([1.0, 0, 1, 0], sizes), np.repeat([1.0, 1, 0, 0], sizes)
    centre = logits[lessons].mean()
    design = np.column_stack([is_judged, is_judged * (logits[lessons] - centre), features[lessons]])
    spreads = np.r_[LEVEL_SPREAD, SLOPE_SPREAD, np.full(features.shape[1], FEATURE_SPREAD)]
    level, slope, *weights = _fit(design, is_judged * logits[lessons], is_good, spreads**-2)

    def weighed(chosen: Rows) -> Reals:
        shifts = np.einsum("ij,j->i", features[chosen], np.array(weights, np.float32))
        return logits[chosen] + level + slope * (logits[chosen] - centre) + shifts

    # The lowest-ranked answers are the most like what is left to review.
    neighbours = np.sort(np.r_[good, bad])[-MOST_NEIGHBOURS:]
    corrected = weighed(rows)
    corrected[:MOST_REACHED] += _spread_surprises(
        features[neighbours],
        np.isin(neighbours, good),
        expit(weighed(neighbours)),
        features[rows[:MOST_REACHED]],
    )
    return corrected


def _spread_surprises(
    judged: NDArray[np.float16], good: Flags, chances: Reals, waiting: NDArray[np.float16]
) -> Reals:
    """A Gaussian process on the errors, in one Newton step. It finds tastes that no one direction has."""
    sources = unit_rows(judged.astype(np.float32))

    def likeness(features: NDArray[np.float16]) -> Reals:
        cosines = unit_rows(features.astype(np.float32)) @ sources.T
        return LIKENESS_VARIANCE * np.exp(LIKENESS_FALLOFF * (cosines - 1))

    curvature = (chances * (1 - chances))[:, None] * likeness(judged) + np.eye(len(judged))
    return likeness(waiting) @ np.linalg.solve(curvature, good - chances)


def _fit(design: Reals, offsets: Reals, good: Reals, penalties: Reals) -> Reals:
    """Newton's method, with steps halved where answers far from the prior would make it overshoot."""

    def loss(weights: Reals) -> float:
        margins = offsets + design @ weights
        return float((np.logaddexp(0, margins) - good * margins).sum() + penalties @ weights**2 / 2)

    weights = np.zeros(design.shape[1])
    for _ in range(MOST_STEPS):
        chances = expit(offsets + design @ weights)
        gradient = design.T @ (chances - good) + penalties * weights
        curvature = (design.T * (chances * (1 - chances))) @ design + np.diag(penalties)
        step = np.linalg.solve(curvature, gradient)
        if np.abs(step).max() < 1e-4:
            break
        while loss(weights - step) > loss(weights):
            step /= 2
        weights -= step
    return weights
