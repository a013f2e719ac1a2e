"""Gathering the evidence on a corpus's terms and pairs, before any of it is weighed."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction.alignment.words import align_words
from extraction.arrays import Floats
from extraction.corpus import Side
from extraction.encoder import Encoder
from extraction.encoder.lemmas import lemma_vectors
from extraction.encoder.reading import Reading, read
from extraction.languages import language
from extraction.languages.analysis import analyse
from extraction.languages.text import Text
from extraction.progress import Progress, silent, within
from extraction.ranking.model import Features
from extraction.ranking.pairing import Pairs, pair_terms
from extraction.ranking.subject import Subject, general_vectors
from extraction.ranking.termhood import term_features
from extraction.ranking.translation import translation_features
from extraction.terms.folding import Terms, fold
from extraction.terms.spans import candidate_spans
from extraction.threads import in_threads

Known = Sequence[tuple[str, str]]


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
    pairs: Pairs
    features: Features


def study_terms(
    side: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> TermStudy:
    progress("Tagging", 0)
    text = analyse(side.sentences, side.language, encoder)
    readings = read(encoder, [text], within(progress, 0.2, 0.8)) if encoder else []
    progress("Finding terms", 0.8)
    return _study([text], encoder, readings, known)[0]


def study_pairs(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> PairStudy:
    progress("Tagging", 0)
    texts = list(in_threads(lambda side: analyse(side.sentences, side.language, encoder), (source, target)))
    readings = read(encoder, texts, within(progress, 0.15, 0.45)) if encoder else []
    links = align_words(texts[0], texts[1], readings, within(progress, 0.45, 0.75))
    progress("Finding terms", 0.75)
    sources, targets = _study(texts, encoder, readings, known)
    progress("Pairing terms", 0.9)
    pairs = pair_terms(sources.terms, targets.terms, links)
    return PairStudy(sources, targets, pairs, translation_features(pairs, sources.vectors, targets.vectors))


def _study(
    texts: Sequence[Text], encoder: Encoder | None, readings: Sequence[Reading], known: Known
) -> list[TermStudy]:
    general = general_vectors(encoder) if encoder else None

    def study(side: int) -> TermStudy:
        text = texts[side]
        vectors = lemma_vectors(encoder, text, readings[side]) if encoder else None
        terms = fold(text, candidate_spans(text))
        words = frozenset(map(language(text.language).lemma, " ".join(pair[side] for pair in known).split()))
        subject = Subject(text, vectors, general, words)
        return TermStudy(terms, term_features(terms, subject), vectors)

    return list(in_threads(study, range(len(texts))))
