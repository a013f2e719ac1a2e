"""Weighing a study: each candidate's chance of being good, and the ranked table that follows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from extraction.arrays import Floats
from extraction.learning.features import learnable
from extraction.ranking.model import Features, Ranker, log_odds, shortlist
from extraction.ranking.reasons import reasons
from extraction.ranking.study import PairStudy, TermStudy
from extraction.result import Extraction
from extraction.terms.table import leading, tabulate

WITH_COUNTERPART, WITHOUT_COUNTERPART = 1.0, -0.5
"""Log odds of being a term, for a phrase that always has a translation to itself, and one that never has."""
COPIED_NAME = -2.0
UNJUDGED_PAIR = -0.5
"""The translation weights are fitted on real terms, which align more cleanly than candidates at large."""


def termhood(study: TermStudy, ranker: Ranker) -> Floats:
    """The log odds of each candidate being a term."""
    return log_odds(study.features, ranker.term_without_encoder if study.vectors is None else ranker.term)


def rank_terms(study: TermStudy, ranker: Ranker, evidence: Sequence[str]) -> Extraction:
    chances = expit(termhood(study, ranker))
    terms = leading(chances)
    ranking = pd.DataFrame(
        {
            "source_term": terms,
            "score": chances[terms],
            "frequency": study.terms.frequencies[terms],
            "shortlisted": shortlist(chances)[terms],
            "reason": reasons(study.features, terms),
        }
    )
    measures = [values[terms] for values in study.features.values()]
    features = learnable(chances[terms], measures, [(study.terms, study.vectors, terms)])
    return tabulate(study.terms, None, ranking, evidence, None, features)


def rank_pairs(study: PairStudy, ranker: Ranker, evidence: Sequence[str]) -> Extraction:
    pairs = study.pairs
    is_term, is_translation = _pair_chances(study, ranker)
    chances = is_term * is_translation
    rows = leading(chances)
    sources, targets = pairs.source_terms[rows], pairs.target_terms[rows]
    ranking = pd.DataFrame(
        {
            "source_term": sources,
            "target_term": targets,
            "score": chances[rows],
            "frequency": pairs.frequencies[rows],
            "shortlisted": shortlist(chances)[rows],
            "reason": reasons(study.source.features, sources, is_translation[rows]),
        }
    )
    measures = [values[rows] for values in study.features.values()]
    measures += [values[sources] for values in study.source.features.values()]
    meanings = [(pairs.source, study.source.vectors, sources), (pairs.target, study.target.vectors, targets)]
    features = learnable(chances[rows], measures, meanings)
    return tabulate(
        pairs.source, pairs.target, ranking, evidence, pairs.sightings.of(rows, len(pairs)), features
    )


def pair_features(study: PairStudy, source_odds: Floats, target_odds: Floats) -> Features:
    """A term's translation tends to be as much of a term as it is."""
    lead = target_odds[study.pairs.target_terms] - source_odds[study.pairs.source_terms]
    return study.features | {"target_termhood": lead, "termhood_gap": np.abs(lead)}


def _pair_chances(study: PairStudy, ranker: Ranker) -> tuple[Floats, Floats]:
    """That the source is a term, judged in both languages, and that the target translates it."""
    source_odds, target_odds = termhood(study.source, ranker), termhood(study.target, ranker)
    weights = ranker.translation_without_encoder if study.source.vectors is None else ranker.translation
    is_translation = expit(log_odds(pair_features(study, source_odds, target_odds), weights) + UNJUDGED_PAIR)
    # All of a source's translations vote together, so that the likeliest of them comes first.
    sources, votes = study.pairs.source_terms, is_translation.astype(np.float64) ** 2 + 1e-12
    weighted = np.bincount(sources, votes * target_odds[study.pairs.target_terms])
    voted = weighted[sources] / np.bincount(sources, votes)[sources]
    unithood = np.interp(
        study.pairs.counterpart_shares()[sources], (0, 1), (WITHOUT_COUNTERPART, WITH_COUNTERPART)
    )
    odds = (source_odds[sources] + voted) / 2 + unithood + COPIED_NAME * study.pairs.are_copied_names()
    return expit(odds).astype(np.float32), is_translation
