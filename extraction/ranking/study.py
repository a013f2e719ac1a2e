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
from extraction.threads import in_background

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
    (terms,), parts, readings = _find_and_read([side], encoder, within(progress, 0, 0.85))
    progress("Weighing terms", 0.85)
    return _study(terms, encoder, _of_wholes(readings, parts)[0], [source for source, _ in known])


def study_pairs(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress = silent, known: Known = ()
) -> PairStudy:
    pairs, readings = _pair(source, target, encoder, within(progress, 0, 0.85))
    studies = []
    for side, terms in enumerate((pairs.source, pairs.target)):
        progress("Weighing terms", 0.85 + 0.06 * side)
        studies.append(_study(terms, encoder, readings.pop(0), [pair[side] for pair in known]))
    sources, targets = studies
    return PairStudy(sources, targets, pairs, translation_features(pairs, sources.vectors, targets.vectors))


def _pair(
    source: Side, target: Side, encoder: Encoder | None, progress: Progress
) -> tuple[Pairs, list[Reading | None]]:
    found, parts, readings = _find_and_read([source, target], encoder, within(progress, 0, 0.6))
    links = align_words(parts[0].tokens, parts[1].tokens, readings, within(progress, 0.6, 0.9))
    progress("Pairing terms", 0.9)
    if any(language(side.language).compounding for side in (source, target)):
        links = links.of_wholes(parts[0].owners, parts[1].owners)
    return pair_terms(found[0], found[1], links), _of_wholes(readings, parts)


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
