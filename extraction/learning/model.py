"""A logistic correction on top of a method's score, fitted to the reviewers' answers.

The score's logit is an offset and every weight is pulled towards zero, so with no answers the order is
the method's own, and it moves only as far as the answers justify.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]

# How far each kind of weight is expected to stray from zero, before any answer.
LEVEL_SPREAD = 1.0
SLOPE_SPREAD = 0.2
FEATURE_SPREAD = 0.15

CERTAINTY = 1e-4
MOST_STEPS = 50


def prior_logits(scores: Floats) -> Floats:
    """Read scores as probabilities. Where they are something else, trust only their order."""
    if len(scores) and (scores.min() < 0 or scores.max() > 1):
        ranks = np.arange(len(scores))
        scores = 0.6 / (1 + ranks / (0.1 * len(scores) + 1)) ** 2
    return np.log((scores + CERTAINTY) / (1 - scores + CERTAINTY))


def corrected_chances(logits: Floats, features: NDArray[np.float16], answered: Rows, good: Flags) -> Floats:
    """Each row's chance of being accepted, given that the rows `answered` were or were not `good`."""
    if not len(answered):
        return _sigmoid(logits)
    centred = logits - logits[answered].mean()
    design = np.column_stack([np.ones(len(answered)), centred[answered], features[answered]])
    spreads = np.r_[LEVEL_SPREAD, SLOPE_SPREAD, np.full(features.shape[1], FEATURE_SPREAD)]
    weights = _fit(design, logits[answered], good, spreads**-2)
    shifts = np.asarray(features, np.float32) @ weights[2:].astype(np.float32)
    return _sigmoid(logits + weights[0] + weights[1] * centred + shifts)


def _fit(design: Floats, offsets: Floats, good: Flags, penalties: Floats) -> Floats:
    """Newton's method, with steps halved where answers far from the prior would make it overshoot."""

    def loss(weights: Floats) -> float:
        margins = offsets + design @ weights
        return float((np.logaddexp(0, margins) - good * margins).sum() + penalties @ weights**2 / 2)

    weights = np.zeros(design.shape[1])
    for _ in range(MOST_STEPS):
        chances = _sigmoid(offsets + design @ weights)
        gradient = design.T @ (chances - good) + penalties * weights
        curvature = (design.T * (chances * (1 - chances))) @ design + np.diag(penalties)
        step = np.linalg.solve(curvature, gradient)
        if np.abs(step).max() < 1e-4:
            break
        while loss(weights - step) > loss(weights):
            step /= 2
        weights -= step
    return weights


def _sigmoid(logits: Floats) -> Floats:
    return (1 + np.tanh(logits / 2)) / 2
