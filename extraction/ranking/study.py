"""Gathering the evidence on a corpus's terms and pairs, before any of it is weighed."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

from extraction.alignment.words import align_words
from extraction.corpus import Side
from extraction.encoder import Encoder
from extraction.encoder.lemmas import LemmaVectors, lemma_vectors
from extraction.encoder.reading import Reading, read
from extraction.languages import language, tokenise
from extraction.languages.analysis import tagged
from extraction.languages.compounds import Parts, split_compounds
from extraction.languages.text import Tokens
from extraction.progress import Progress, silent, within
from extraction.ranking.model import Features
from extraction.ranking.pairing import Pairs, pair_terms
from extraction.ranking.subject import Subject, general_vectors
from extraction.ranking.termhood import term_features
from extraction.ranking.translation import translation_features
from extraction.terms.folding import Terms, fold
from extraction.terms.spans import candidate_spans
from extraction.threads import helpers, in_threads

Known = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class TermStudy:
    terms: Terms
    features: Features
    vectors: LemmaVectors | None
    """If there was an encoder."""


@dataclass(frozen=True)
class PairStudy:
    source: TermStudy
    target: TermStudy
    pairs: Pairs
    features: Features


def study_terms(
    side: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> TermStudy:
    with helpers() as helper:
        (found,), parts, readings = _find_and_read([side], encoder, helper, within(progress, 0, 0.8))
        progress("Finding terms", 0.8)
        terms = found.result()
    progress("Weighing terms", 0.85)
    return _study(terms, encoder, _of_wholes(readings, parts)[0], [source for source, _ in known])


def study_pairs(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> PairStudy:
    pairs, readings = _pair(source, target, encoder, within(progress, 0, 0.85))
    progress("Weighing terms", 0.85)
    sides = pairs.source, pairs.target
    sources, targets = in_threads(
        lambda side: _study(sides[side], encoder, readings[side], [pair[side] for pair in known]), range(2)
    )
    return PairStudy(sources, targets, pairs, translation_features(pairs, sources.vectors, targets.vectors))


def _pair(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress
) -> tuple[Pairs, list[Reading | None]]:
    with helpers() as helper:
        found, parts, readings = _find_and_read([source, target], encoder, helper, within(progress, 0, 0.55))
        links = align_words(parts[0].tokens, parts[1].tokens, readings, within(progress, 0.55, 0.92))
        progress("Pairing terms", 0.92)
        sources, targets = (terms.result() for terms in found)
    if any(language(side.language).compounding for side in (source, target)):
        links = links.of_wholes(parts[0].owners, parts[1].owners)
    wholes = _of_wholes(readings, parts)
    del parts
    return pair_terms(sources, targets, links), wholes


def _find_and_read(
    sides: Sequence[Side], encoder: Encoder | None, helper: Executor, progress: Progress
) -> tuple[Sequence[Future[Terms]], Sequence[Parts], list[Reading]]:
    """Finding terms is mostly Python, so the helper sees to it while the encoder and the aligner run."""

    def split(side: Side) -> tuple[Future[Terms], Parts]:
        tokens = tokenise(side.sentences, side.language)
        return helper.submit(_find, tokens, encoder), split_compounds(tokens)

    progress("Splitting words", 0)
    found, parts = zip(*in_threads(split, sides), strict=True)
    readings = read(encoder, [side.tokens for side in parts], within(progress, 0.4, 1)) if encoder else []
    return found, parts, readings


def _find(tokens: Tokens, encoder: Encoder | None) -> Terms:
    text = tagged(tokens, encoder)
    return fold(text, candidate_spans(text))


def _of_wholes(readings: Sequence[Reading], parts: Sequence[Parts]) -> list[Reading | None]:
    """Each side's reading, with the vectors of a compound's parts credited to the compound."""
    if not readings:
        return [None] * len(parts)
    return [
        replace(reading, tokens=side.owners[reading.tokens])
        for reading, side in zip(readings, parts, strict=True)
    ]


def _study(terms: Terms, encoder: Encoder | None, reading: Reading | None, known: Sequence[str]) -> TermStudy:
    text = terms.text
    known_words = frozenset(map(language(text.language).lemma, tokenise(known, text.language).vocabulary))
    subject = Subject(text, known_words=known_words)
    if encoder and reading:
        subject = Subject(text, lemma_vectors(encoder, text, reading), general_vectors(encoder), known_words)
    return TermStudy(terms, term_features(terms, subject), subject.vectors)
