"""Logistic models over named features. `benchmarks/fit.py` fits their weights."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Flags, Floats

SHIPPED = Path(__file__).with_name("weights.json")

Features = dict[str, NDArray[Any]]
Evidence = Iterator[tuple[str, NDArray[Any]]]
Weights = Mapping[str, float]


@dataclass(frozen=True)
class Ranker:
    """Each model has weights for text that an encoder has read, and for text that none has."""

    term: Weights
    term_without_encoder: Weights
    translation: Weights
    translation_without_encoder: Weights

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(SHIPPED)


def log_odds(features: Features, weights: Weights) -> Floats:
    """A feature that could not be measured counts as zero."""
    total = np.full(len(next(iter(features.values()))), weights["bias"], np.float32)
    for name in sorted(features.keys() & weights.keys()):
        total += np.float32(weights[name]) * features[name].astype(np.float32)
    return total


def shortlist(chances: Floats) -> Flags:
    """The best-ranked candidates, as many as give the highest F1 that these chances let us expect."""
    ranked = np.sort(chances)[::-1].astype(np.float64)
    expected = np.cumsum(ranked)
    if not len(ranked):
        return np.zeros(0, bool)
    return chances >= ranked[np.argmax(expected / (np.arange(1, len(ranked) + 1) + expected[-1]))]
