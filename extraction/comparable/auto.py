"""The default method for documents that are not translations."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from extraction.arrays import Floats, Ints, places_in_groups
from extraction.comparable.composition import Matches
from extraction.comparable.evidence import Evidence, Pool
from extraction.comparable.inventory import Inventory
from extraction.comparable.matching import Scales, match, shipped_scales
from extraction.comparable.size import nothing_found, require_enough_text
from extraction.comparable.study import ComparableStudy, study_collections
from extraction.corpus import ComparableCorpus
from extraction.encoder.lemmas import LemmaVectors
from extraction.learning.features import learnable
from extraction.methods.base import Job
from extraction.progress import within
from extraction.ranking.model import Features, shipped_ranker, shortlist
from extraction.ranking.study import TermStudy
from extraction.ranking.subject import Subject, general_vectors
from extraction.ranking.termhood import term_features
from extraction.ranking.verdict import termhood
from extraction.result import Extraction
from extraction.terms.table import tabulate
from extraction.threads import in_threads

MOST_TRANSLATIONS = 3
LEAST_CHANCE = 0.02
TERMHOOD_POWER = 0.5
"""Here a wrong translation is the commoner fault, so being a term counts for less than with parallel text."""
TELLING = 1.0
"""How much a kind of evidence must add to a pair's fit to be named as a reason."""
REASONS = {
    "spelt or pronounced alike": ("spelling", "sound", "consonants"),
    "their words translate each other": ("parts", "all_parts"),
    "paired inside longer terms": ("within_terms",),
    "found in the same pairs of documents": ("documents", "documents_whole"),
    "used among the same words": ("neighbours", "neighbours_of_common"),
    "close in meaning": ("meaning", "meaning_ahead"),
}


def extract_comparable(corpus: ComparableCorpus, job: Job) -> Extraction:
    require_enough_text(corpus)
    study = study_collections(corpus, job.encoder, within(job.progress, 0, 0.65))
    return rank_study(study, shipped_scales(job.encoder is not None), job)


def rank_study(study: ComparableStudy, scales: Scales, job: Job) -> Extraction:
    source, target = study.evidence.source, study.evidence.target
    known = _found(study.evidence, job.known_pairs)
    pool, chances = match(study.evidence, scales, known, within(job.progress, 0.65, 0.88))

    job.progress("Ranking pairs", 0.88)
    listed = _best_translations(study.evidence, pool, chances)
    sources, targets = pool.sources[listed], pool.targets[listed]
    features = {name: values[listed] for name, values in pool.features.items()}
    of_source, of_target = _termhood(study, job)
    features["termhood"] = (of_source[sources] + of_target[targets]) / 2
    scores = chances[listed] * expit(features["termhood"]) ** TERMHOOD_POWER
    ranking = pd.DataFrame(
        {
            "source_term": sources,
            "target_term": targets,
            "score": scores,
            "frequency": np.minimum(source.items.frequencies[sources], target.items.frequencies[targets]),
            "shortlisted": shortlist(scores),
            "reason": _reasons(features, scales),
        }
    )
    meanings = list(zip((source.items, target.items), study.lemma_vectors, (sources, targets), strict=True))
    to_learn_from = learnable(scores, list(features.values()), meanings)
    drawn_on = _drawn_on(study, job, len(known.sources))
    return tabulate(source.items, target.items, ranking, drawn_on, features=to_learn_from)


def _found(evidence: Evidence, pairs: Sequence[tuple[str, str]]) -> Matches:
    sources = evidence.source.find([source for source, _ in pairs])
    targets = evidence.target.find([target for _, target in pairs])
    both = (sources >= 0) & (targets >= 0)
    return Matches(sources[both], targets[both], np.ones(both.sum(), np.float32))


def _best_translations(evidence: Evidence, pool: Pool, chances: Floats) -> Ints:
    are_terms = evidence.source.is_term[pool.sources] & evidence.target.is_term[pool.targets]
    rows = np.flatnonzero(are_terms & (chances >= LEAST_CHANCE)).astype(np.int32)
    if not len(rows):
        raise nothing_found()
    rows = rows[np.argsort(-chances[rows], kind="stable")]
    return rows[places_in_groups(pool.sources[rows]) < MOST_TRANSLATIONS]


def _termhood(study: ComparableStudy, job: Job) -> list[Floats]:
    general = general_vectors(job.encoder) if job.encoder else None

    def of_side(side: Inventory, vectors: LemmaVectors | None) -> Floats:
        features = term_features(side.items, Subject(side.items.text, vectors, general))
        return termhood(TermStudy(side.items, features, vectors), shipped_ranker())

    sides = zip((study.evidence.source, study.evidence.target), study.lemma_vectors, strict=True)
    return list(in_threads(lambda side: of_side(*side), sides))


def _reasons(features: Features, scales: Scales) -> list[str]:
    """The two kinds of evidence that add most to each pair's fit."""
    none = np.zeros(len(features["simple"]))
    added = np.column_stack(
        [
            sum((features[name] * scales.fit[name] for name in names if name in features), none)
            for names in REASONS.values()
        ]
    )
    wordings = list(REASONS)
    return [
        "; ".join(wordings[kind] for kind in np.argsort(-row)[:2] if row[kind] > TELLING).capitalize()
        or "The nearest match, on slight evidence"
        for row in added
    ]


def _drawn_on(study: ComparableStudy, job: Job, known_count: int) -> list[str]:
    return [
        "spelling and readings",
        "the words of each term",
        "neighbouring words",
        f"documents paired by {study.pairing.basis}" if study.evidence.documents else "no pairs of documents",
        f"the encoder {job.encoder.name}" if job.encoder else "no encoder",
        *(["pairs already accepted"] if known_count else []),
    ]
