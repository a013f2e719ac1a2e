"""Gathering the evidence on a corpus's terms and pairs, before any of it is weighed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from extraction.alignment.words import align_words
from extraction.arrays import Floats, Ints
from extraction.corpus import Side
from extraction.encoder import Encoder
from extraction.encoder.lemmas import lemma_vectors
from extraction.encoder.reading import Reading, read
from extraction.languages.analysis import analyse
from extraction.languages.text import Text
from extraction.progress import Progress, silent, within
from extraction.ranking.model import Features
from extraction.ranking.pairing import pair_spans
from extraction.ranking.termhood import term_features
from extraction.ranking.translation import distinct_pairs
from extraction.terms.folding import Terms, fold
from extraction.terms.spans import candidate_spans
from extraction.threads import in_threads


@dataclass(frozen=True)
class TermStudy:
    terms: Terms
    features: Features
    vectors: Floats | None
    """A row for each lemma, if there was an encoder."""


@dataclass(frozen=True)
class PairStudy:
    source: TermStudy
    target: TermStudy
    sighted: pd.DataFrame
    """As `pair_spans` gives it, with the number of each row's `pair`."""
    pairs: pd.DataFrame


def study_terms(side: Side, encoder: Encoder | None, progress: Progress = silent) -> TermStudy:
    progress("Tagging", 0)
    text = analyse(side.sentences, side.language, encoder)
    readings = read(encoder, [text], within(progress, 0.2, 0.8)) if encoder else []
    progress("Finding terms", 0.8)
    return _study([text], encoder, readings)[0]


def study_pairs(source: Side, target: Side, encoder: Encoder | None, progress: Progress = silent) -> PairStudy:
    progress("Tagging", 0)
    texts = list(in_threads(lambda side: analyse(side.sentences, side.language, encoder), (source, target)))
    readings = read(encoder, texts, within(progress, 0.15, 0.45)) if encoder else []
    links = align_words(texts[0], texts[1], readings, within(progress, 0.45, 0.75))
    progress("Finding terms", 0.75)
    sources, targets = _study(texts, encoder, readings)
    progress("Pairing terms", 0.9)
    sighted = pair_spans(sources.terms, targets.terms, links)
    numbers, pairs = distinct_pairs(sighted)
    return PairStudy(sources, targets, sighted.assign(pair=numbers), pairs)


def _study(texts: Sequence[Text], encoder: Encoder | None, readings: Sequence[Reading]) -> list[TermStudy]:
    def study(side: int) -> TermStudy:
        text = texts[side]
        vectors = lemma_vectors(encoder, text, readings[side]) if encoder else None
        terms = fold(text, candidate_spans(text))
        return TermStudy(terms, term_features(terms, None if vectors is None else [vectors]), vectors)

    return list(in_threads(study, range(len(texts))))
