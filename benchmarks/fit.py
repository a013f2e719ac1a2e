"""Fits the default method's ranking weights, and writes them into the library."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.data import MEMORIES, TERM_LISTS, Dataset, data_parser, read_dataset
from extraction.arrays import Flags, Ints
from extraction.corpus import sides_of
from extraction.encoder import load_encoder
from extraction.evaluation import Matching
from extraction.ranking.model import SHIPPED, Features, Ranker, Weights
from extraction.ranking.study import PairStudy, TermStudy, study_pairs, study_terms
from extraction.ranking.verdict import pair_features, termhood
from extraction.terms.dictionary import describe
from extraction.terms.repeats import without_repeats

PENALTY = 10
MOST_PAIRS = 3000
"""A larger set counts as this many pairs, so that none outweighs the rest."""
ENCODER_FEATURES = ("subject", "general", "meaning")


@dataclass(frozen=True)
class Lesson:
    """A set's evidence, with what its gold says of each candidate."""

    dataset: Dataset
    study: TermStudy | PairStudy

    @cached_property
    def gold(self) -> set[tuple[str, ...]]:
        codes = list(self.dataset.gold.sides.values())
        return {tuple(map(Matching.LOOSE.key, entry, codes)) for entry in self.dataset.gold.entries}

    @cached_property
    def terms(self) -> list[tuple[TermStudy, Flags]]:
        """Each language's candidates, and which are terms. Only an exhaustive gold can say."""
        if not self.dataset.is_exhaustive:
            return []
        sides = [self.study] if isinstance(self.study, TermStudy) else [self.study.source, self.study.target]
        keys = [_keys(side, np.arange(side.terms.count, dtype=np.int32)) for side in sides]
        return [
            (side, keys[place].isin({entry[place] for entry in self.gold}).to_numpy())
            for place, side in enumerate(sides)
        ]

    @cached_property
    def translations(self) -> tuple[Flags, Flags]:
        """The pairs whose source the gold has, and which of those it lists."""
        assert isinstance(self.study, PairStudy)
        sources = _keys(self.study.source, self.study.pairs.source_terms)
        judged = sources.isin({source for source, _ in self.gold}).to_numpy()
        targets = _keys(self.study.target, self.study.pairs.target_terms[judged])
        return judged, np.array([pair in self.gold for pair in zip(sources[judged], targets, strict=True)])


def prepare(dataset: Dataset) -> Lesson:
    sides, _ = without_repeats(sides_of(dataset.corpus))
    if len(sides) == 1:
        return Lesson(dataset, study_terms(sides[0], load_encoder()))
    return Lesson(dataset, study_pairs(sides[0], sides[1], load_encoder()))


def fit_ranker(lessons: Sequence[Lesson]) -> Ranker:
    terms = pd.concat(
        _examples(side.features, is_term, 1) for lesson in lessons for side, is_term in lesson.terms
    )
    ranker = Ranker(_regression(terms), _regression(_without_encoder(terms)), {}, {})
    tables = []
    for lesson in lessons:
        if isinstance(study := lesson.study, PairStudy):
            judged, is_right = lesson.translations
            features = pair_features(study, termhood(study.source, ranker), termhood(study.target, ranker))
            judged_features = {name: values[judged] for name, values in features.items()}
            tables.append(_examples(judged_features, is_right, min(1, MOST_PAIRS / len(is_right))))
    pairs = pd.concat(tables)
    return replace(
        ranker,
        translation=_regression(pairs),
        translation_without_encoder=_regression(_without_encoder(pairs)),
    )


def _keys(study: TermStudy, terms: Ints) -> pd.Series:
    forms = describe(study.terms, np.unique(terms))["form"]
    return forms.map(lambda form: Matching.LOOSE.key(form, study.terms.text.language)).loc[terms]


def _examples(features: Features, is_good: Flags, weight: float) -> pd.DataFrame:
    return pd.DataFrame(features, dtype=np.float64).assign(is_good=is_good, weight=weight)


def _without_encoder(examples: pd.DataFrame) -> pd.DataFrame:
    return examples[[name for name in examples if not any(word in name for word in ENCODER_FEATURES)]]


def _regression(examples: pd.DataFrame) -> Weights:
    """Logistic regression by Newton's method, with the penalty applied to standardised features."""
    features = examples.drop(columns=["is_good", "weight"])
    is_good, counts = examples["is_good"].to_numpy(), examples["weight"].to_numpy()
    means, spreads = features.mean().to_numpy(), features.std().to_numpy() + 1e-6
    design = np.column_stack([(features.to_numpy() - means) / spreads, np.ones(len(features))])
    weights = np.zeros(design.shape[1])
    for _ in range(10):
        chances = expit(design @ weights)
        curvature = (design.T * (counts * chances * (1 - chances))) @ design + PENALTY * np.eye(len(weights))
        weights += np.linalg.solve(curvature, design.T @ (counts * (is_good - chances)) - PENALTY * weights)
    slopes = weights[:-1] / spreads
    fitted = np.append(slopes, weights[-1] - slopes @ means).round(3).tolist()
    return dict(zip([*features, "bias"], fitted, strict=True))


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    ranker = fit_ranker([prepare(read_dataset(data, name)) for name in (*MEMORIES, *TERM_LISTS)])
    SHIPPED.write_text(json.dumps(asdict(ranker), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
