"""From aligned phrases to candidate terms (section 6 of the paper)."""

from collections.abc import Sequence

import numpy as np

from extraction.alignment.chunks.anchors import Phrases, extents
from extraction.arrays import Flags, Ints
from extraction.languages.chunking import Chunks, Kind
from extraction.languages.text import Tag
from extraction.terms.spans import BARRIER, Spans, word_classes

LONGEST_TERM = 12
NOUNS = (Tag.NOUN, Tag.PROPN, Tag.PREFIX, Tag.SUFFIX)
Run = tuple[Ints, Ints]
"""First and last chunks."""


def paired_candidates(source: Chunks, target: Chunks, phrases: Phrases) -> list[Spans]:
    """For each side, spans that translate each other one by one."""
    sides = [extents(phrase_of, phrases.count) for phrase_of in (phrases.source, phrases.target)]
    whole = np.flatnonzero(sides[0][2] & sides[1][2])
    whole = whole[np.argsort(sides[0][0][whole])]
    return _candidates([source, target], [(firsts[whole], lasts[whole]) for firsts, lasts, _ in sides])


def lone_candidates(chunks: Chunks) -> Spans:
    """As if the text were aligned with itself, which is how the paper treats one language alone."""
    each = np.arange(len(chunks.kinds), dtype=np.int32)
    return _candidates([chunks], [(each, each)])[0]


def _candidates(sides: Sequence[Chunks], runs: Sequence[Run]) -> list[Spans]:
    """Every phrase but verb phrases, each NP + PP, and all of these without their outer adjectives."""
    joined = np.all([_joins_next(chunks, run) for chunks, run in zip(sides, runs, strict=True)], axis=0)
    full, bare, usable, stripped = [], [], [], []
    for chunks, (firsts, lasts) in zip(sides, runs, strict=True):
        firsts = np.append(firsts, np.minimum(firsts[:-1], firsts[1:])[joined])
        lasts = np.append(lasts, np.maximum(lasts[:-1], lasts[1:])[joined])
        spans = Spans(chunks.bounds[firsts], chunks.bounds[lasts + 1])
        classes = word_classes(chunks.text)
        words = classes != BARRIER
        full.append(_trimmed(spans, words & np.isin(chunks.text.tags, (*NOUNS, Tag.ADJ, Tag.VERB))))
        bare.append(_trimmed(spans, words & np.isin(chunks.text.tags, NOUNS)))
        verbal = np.isin(chunks.kinds, (Kind.VP, Kind.OTHER))[chunks.of_token]
        usable.append(
            (spans.total(verbal) == 0) & (full[-1].lengths > 0) & (full[-1].lengths <= LONGEST_TERM)
        )
        stripped.append((bare[-1].lengths > 0) & (bare[-1].lengths < full[-1].lengths))
    kept = np.all(usable, axis=0)
    # Stripping one side alone would leave a partial translation.
    also = kept & np.all(stripped, axis=0)
    return [
        Spans(np.append(long.starts[kept], short.starts[also]), np.append(long.ends[kept], short.ends[also]))
        for long, short in zip(full, bare, strict=True)
    ]


def _joins_next(chunks: Chunks, run: Run) -> Flags:
    """Whether each phrase makes an NP + PP with the next one, in either order."""
    firsts, lasts = run
    later = np.maximum(firsts[:-1], firsts[1:])
    return (later == np.minimum(lasts[:-1], lasts[1:]) + 1) & chunks.attached[later]


def _trimmed(spans: Spans, may_bound: Flags) -> Spans:
    """Shrink spans to their first and last token that may bound a term. With none, no length is left."""
    places = np.concatenate(([-1], np.flatnonzero(may_bound), [len(may_bound)])).astype(np.int32)
    return Spans(
        places[np.searchsorted(places, spans.starts)], places[np.searchsorted(places, spans.ends) - 1] + 1
    )
