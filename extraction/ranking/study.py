"""Gathering the evidence on a corpus's terms and pairs, before any of it is weighed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.alignment.words import align_words
from extraction.arrays import Floats
from extraction.corpus import Side
from extraction.encoder import Encoder
from extraction.encoder.lemmas import lemma_vectors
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
from extraction.threads import in_background, in_threads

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
    found, parts, readings = _find_and_read([side], encoder, within(progress, 0, 0.85))
    progress("Weighing terms", 0.85)
    return _study(found, parts, encoder, readings, known)[0]


def study_pairs(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> PairStudy:
    found, parts, readings = _find_and_read([source, target], encoder, within(progress, 0, 0.55))
    links = align_words(parts[0].tokens, parts[1].tokens, readings, within(progress, 0.55, 0.8))
    links = links.of_wholes(parts[0].owners, parts[1].owners)
    progress("Pairing terms", 0.8)
    pairs = pair_terms(found[0], found[1], links)
    del links  # They are the largest thing in memory.
    progress("Weighing terms", 0.87)
    sources, targets = _study(found, parts, encoder, readings, known)
    return PairStudy(sources, targets, pairs, translation_features(pairs, sources.vectors, targets.vectors))


def _find_and_read(
    sides: Sequence[Side], encoder: Encoder | None, progress: Progress
) -> tuple[list[Terms], list[Parts], list[Reading]]:
    """Finding terms is mostly Python, and the encoder needs none, so the two run side by side."""

    def find(tokens: Tokens) -> Terms:
        text = tagged(tokens, encoder)
        return fold(text, candidate_spans(text))

    tokenised = []
    for number, side in enumerate(sides):
        progress("Splitting words", 0.3 * number / len(sides))
        tokenised.append(tokenise(side.sentences, side.language))
    parts = list(map(split_compounds, tokenised))
    with in_background(find, tokenised) as found:
        readings = (
            read(encoder, [side.tokens for side in parts], within(progress, 0.3, 0.9)) if encoder else []
        )
        progress("Finding terms", 0.9)
        return list(found), parts, readings


def _study(
    found: Sequence[Terms],
    parts: Sequence[Parts],
    encoder: Encoder | None,
    readings: Sequence[Reading],
    known: Known,
) -> list[TermStudy]:
    general = general_vectors(encoder) if encoder else None

    def study(side: int) -> TermStudy:
        text = found[side].text
        vectors = None
        if encoder:
            of_wholes = replace(readings[side], tokens=parts[side].owners[readings[side].tokens])
            vectors = lemma_vectors(encoder, text, of_wholes)
        known_words = tokenise([pair[side] for pair in known], text.language).vocabulary
        subject = Subject(text, vectors, general, frozenset(map(language(text.language).lemma, known_words)))
        return TermStudy(found[side], term_features(found[side], subject), vectors)

    return list(in_threads(study, range(len(found))))
