"""Weighing a study: each candidate's chance of being good, and the ranked table that follows."""

import numpy as np
import pandas as pd
from scipy.special import expit

from extraction.arrays import Floats
from extraction.ranking.model import Features, Ranker, log_odds, shortlist
from extraction.ranking.study import PairStudy, TermStudy
from extraction.ranking.translation import translation_features
from extraction.result import Extraction
from extraction.terms.table import Sightings, tabulate


def termhood(study: TermStudy, ranker: Ranker) -> Floats:
    """The log odds of each candidate being a term."""
    return log_odds(study.features, ranker.term_without_encoder if study.vectors is None else ranker.term)


def pair_features(study, ranker):
    a, b = termhood(study.source, ranker), termhood(study.target, ranker)
    return translation_features(study.source.terms, study.target.terms, study.sighted, study.sighted["pair"].to_numpy(), study.pairs, a, b)


def rank_terms(study: TermStudy, ranker: Ranker, evidence) -> Extraction:
    chances = expit(termhood(study, ranker))
    ranking = pd.DataFrame({"source_term": np.arange(study.terms.count), "score": chances, "frequency": study.terms.frequencies, "shortlisted": shortlist(chances), "reason": "Typical of this subject"})
    return tabulate(study.terms, None, ranking, evidence, None, np.column_stack(list(study.features.values())))


def rank_pairs(study: PairStudy, ranker: Ranker, evidence) -> Extraction:
    s, t = study.pairs["source_term"].to_numpy(), study.pairs["target_term"].to_numpy()
    features = pair_features(study, ranker)
    chances = expit((termhood(study.source, ranker)[s] + termhood(study.target, ranker)[t]) / 2) * expit(log_odds(features, ranker.translation))
    ranking = study.pairs.assign(score=chances, shortlisted=shortlist(chances), reason="Typical of this subject")
    sightings = Sightings(*(study.sighted[column].to_numpy() for column in ("pair", "source_span", "target_span")))
    return tabulate(study.source.terms, study.target.terms, ranking, evidence, sightings, np.column_stack(list(features.values())))
