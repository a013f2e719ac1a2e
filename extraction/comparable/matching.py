"""Weighing the evidence, and learning from the outcome: each round's matches are the next one's lexicon."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from extraction.arrays import Floats, Ints
from extraction.comparable.composition import Matches
from extraction.comparable.evidence import Evidence, Pool
from extraction.progress import Progress
from extraction.ranking.model import Features, Weights, log_odds

SHIPPED = Path(__file__).with_name("weights.json")
ROUNDS = 3


@dataclass(frozen=True)
class Scales:
    """Fitted by `benchmarks/comparable_fit.py`."""

    fit: Weights
    """Turn the evidence into how well two items fit."""
    chance: Weights
    """Turn a pair's fit, and its standing among its rivals, into the chance that it is right."""


@cache
def shipped_scales(with_encoder: bool) -> Scales:
    return Scales(**json.loads(SHIPPED.read_bytes())["with_encoder" if with_encoder else "without_encoder"])


def match(evidence: Evidence, scales: Scales, known: Matches, progress: Progress) -> tuple[Pool, Floats]:
    """The pairs of the last round, and the chance that each is a translation."""

    def pool_after(believed: Matches, done: int) -> Pool:
        progress("Matching terms", done / ROUNDS)
        return evidence.pool(_joined(believed, known, known))  # Twice, as a pair cannot vouch for itself.

    believed = evidence.first_guess()
    for done in range(ROUNDS - 1):
        believed = weigh(pool_after(believed, done), scales)[1]
    pool = pool_after(believed, ROUNDS - 1)
    return pool, weigh(pool, scales)[0]


def weigh(pool: Pool, scales: Scales) -> tuple[Floats, Matches]:
    """Each pair's chance, and what to believe next. Two words without rivals are always tried."""
    standing = standings(pool, scales.fit)
    chances = expit(log_odds(standing, scales.chance))
    beliefs = np.maximum(chances, np.sqrt(standing["mutual"]) * pool.features["simple"])
    return chances, Matches(pool.sources, pool.targets, beliefs)


def standings(pool: Pool, weights: Weights) -> Features:
    fit = log_odds(pool.features, weights)
    forward, backward = _log_shares(pool.sources, fit), _log_shares(pool.targets, fit)
    return {
        "fit": fit,
        "among_targets": forward,
        "among_sources": backward,
        "mutual": np.exp(forward + backward),
        "paired": np.full(len(fit), "documents" in pool.features),
    }


def _log_shares(groups: Ints, scores: Floats) -> Floats:
    totals = np.bincount(groups, np.exp(scores, dtype=np.float64))
    return (scores - np.log(totals[groups])).astype(np.float32)


def _joined(*lists: Matches) -> Matches:
    columns = zip(*((matches.sources, matches.targets, matches.beliefs) for matches in lists), strict=True)
    return Matches(*map(np.concatenate, columns))
