"""Fit the weights that `auto` uses on comparable documents.

python -m benchmarks.comparable_fit KYOTO --output extraction/comparable/weights.json
python -m benchmarks.comparable_fit KYOTO --leave-out wind-en-fr
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.comparable_sets import Sets, parser_with_sets
from extraction.arrays import Flags, Ints
from extraction.comparable.auto import rank_study
from extraction.comparable.evidence import Evidence, Pool
from extraction.comparable.matching import ROUNDS, Scales, standings, weigh
from extraction.comparable.study import study_collections
from extraction.encoder import load_encoder
from extraction.evaluation import Gold, Matching, compare
from extraction.methods.base import Job
from extraction.ranking.model import Weights

Doubles = NDArray[np.float64]

FITTED_ON = {"kyoto": 8, "gnome-fr-it": 1, "wind-en-fr": 1, "corruption-fr-nl": 1}
"""Each set, and the n of "every nth document"."""
MOST_CHOICES = 1200
HOPELESS = 0.03
"""Added to the right answer's share, so that a wrong gold entry cannot pull hard on the weights."""
PENALTY = 2e-4
CONTENDING = -5


@dataclass(frozen=True)
class Lesson:
    evidence: Evidence
    right_pairs: NDArray[np.int64]
    judged: Flags
    """For each source item, whether the gold knows it."""

    @classmethod
    def of(cls, evidence: Evidence, gold: Gold) -> Self:
        pairs, items = pd.DataFrame(list(gold.entries)), []
        for column, side in enumerate((evidence.source, evidence.target)):
            code = side.items.text.language
            pairs[column] = [Matching.LOOSE.key(term, code) for term in pairs[column]]
            keys = [Matching.LOOSE.key(name, code) for name in side.names]
            items.append(pd.DataFrame({column: keys, f"item{column}": np.arange(len(side))}))
        right = pairs.merge(items[0]).merge(items[1])
        codes = right["item0"].to_numpy() << 32 | right["item1"].to_numpy()
        return cls(evidence, codes, items[0][0].isin(pairs[0]).to_numpy() & evidence.source.is_term)

    def labels(self, pool: Pool) -> Flags:
        return np.isin(pool.sources.astype(np.int64) << 32 | pool.targets, self.right_pairs)


def fit_scales(lessons: Sequence[Lesson]) -> Scales:
    """Refit after each round of matching, since the weights decide what the next round learns from."""
    believed = [lesson.evidence.first_guess() for lesson in lessons]
    for _ in range(ROUNDS):
        pools = [lesson.evidence.pool(matches) for lesson, matches in zip(lessons, believed, strict=True)]
        fit = _fit_choices(lessons, pools)
        scales = Scales(fit, _fit_chances(lessons, pools, fit))
        believed = [weigh(pool, scales)[1] for pool in pools]
    return scales


def _fit_choices(lessons: Sequence[Lesson], pools: Sequence[Pool]) -> Weights:
    """A conditional logit: each gold term should prefer its translation, in both directions."""
    names = sorted({name for pool in pools for name in pool.features})
    tables = [
        _choices(pool, choosers, lesson.labels(pool), names)
        for lesson, pool in zip(lessons, pools, strict=True)
        for choosers in (pool.sources, pool.targets)
    ]
    sizes = np.array([groups.max() + 1 for _, groups, _ in tables])
    shares = sizes**-0.5 / np.sqrt(sizes).sum()  # A large set counts for more, but not in proportion.

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        total, slope = PENALTY * weights @ weights, 2 * PENALTY * weights
        for (features, groups, right), share in zip(tables, shares, strict=True):
            odds = np.exp(features @ weights)
            chances = odds / np.bincount(groups, odds)[groups]
            hits = np.bincount(groups, chances * right)
            total -= share * np.log(hits + HOPELESS).sum()
            slope -= share * features.T @ (chances * (right - hits[groups]) / (hits[groups] + HOPELESS))
        return float(total), slope

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return _named(["bias", *names], np.append(0, found.x))


def _choices(pool: Pool, choosers: Ints, right: Flags, names: Sequence[str]) -> tuple[Doubles, Ints, Flags]:
    answerable = np.random.default_rng(0).permutation(np.unique(choosers[right]))[:MOST_CHOICES]
    rows = np.flatnonzero(np.isin(choosers, answerable))
    columns = [pool.features[name][rows] if name in pool.features else np.zeros(len(rows)) for name in names]
    return np.column_stack(columns).astype(float), pd.factorize(choosers[rows])[0], right[rows]


def _fit_chances(lessons: Sequence[Lesson], pools: Sequence[Pool], fit: Weights) -> Weights:
    """A logistic regression over the contending translations of the terms that the gold knows."""
    tables = []
    for lesson, pool in zip(lessons, pools, strict=True):
        table = pd.DataFrame(standings(pool, fit)).assign(bias=1, right=lesson.labels(pool))
        table = table[lesson.judged[pool.sources] & (table["among_targets"] > CONTENDING)]
        tables.append(table.assign(share=len(table) ** -0.5))
    table = pd.concat(tables).astype(float)
    right, shares, features = table.pop("right").to_numpy(), table.pop("share").to_numpy(), table.to_numpy()

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        scores = features @ weights
        return shares @ (np.logaddexp(0, scores) - right * scores), features.T @ (
            shares * (expit(scores) - right)
        )

    return _named(list(table), minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x)


def _named(names: Sequence[str], values: Doubles) -> Weights:
    return dict(zip(names, values.round(2).tolist(), strict=True))


def main() -> None:
    parser = parser_with_sets(__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--output", type=Path)
    choice.add_argument(
        "--leave-out", choices=list(FITTED_ON), help="score this set with the others' weights"
    )
    options = parser.parse_args()
    sets, encoder = Sets(options.data, options.kyoto), load_encoder()
    if encoder is None:
        parser.error("Fitting needs the encoder.")
    studies, golds = {}, {}
    for name, every in FITTED_ON.items():
        corpus, golds[name] = sets.read(name, every)
        studies[name] = study_collections(corpus, encoder)
    lessons = [
        Lesson.of(studies[name].evidence, golds[name]) for name in studies if name != options.leave_out
    ]
    scales = fit_scales(lessons)
    if options.leave_out:
        pairs = rank_study(studies[options.leave_out], scales, Job(encoder=encoder)).candidates
        scores = compare(pairs, golds[options.leave_out]).scores()
        print(f"first {scores.first_translation:.1f}, judged_1000 {scores.judged_precision:.1f}")
        return
    plain = fit_scales(
        [replace(lesson, evidence=replace(lesson.evidence, meaning=None)) for lesson in lessons]
    )
    fitted = {"with_encoder": asdict(scales), "without_encoder": asdict(plain)}
    options.output.write_text(json.dumps(fitted, indent=2) + "\n")


if __name__ == "__main__":
    main()
