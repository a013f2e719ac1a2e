"""The evidence that the two terms of a pair translate each other."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from extraction.arrays import Floats, Ints, group_maxima, unit_rows
from extraction.encoder.lemmas import LemmaVectors
from extraction.ranking.model import Evidence, Features
from extraction.ranking.pairing import Pairs
from extraction.terms.folding import Terms
from extraction.threads import in_threads

PAIRS_AT_ONCE = 4000


def translation_features(
    pairs: Pairs, source_vectors: LemmaVectors | None, target_vectors: LemmaVectors | None
) -> Features:
    evidence = chain(_links(pairs), _rivals(pairs), _likeness(pairs))
    features = {name: values.astype(np.float16) for name, values in evidence}
    if source_vectors is not None and target_vectors is not None:
        features["similar_meaning"] = _cosines(pairs, source_vectors, target_vectors).astype(np.float16)
    return features


def _links(pairs: Pairs) -> Evidence:
    yield "frequency", np.log(np.minimum(pairs.frequencies, 100))
    yield "mean_cost", pairs.mean(pairs.costs)
    yield "best_fit", group_maxima(pairs.sightings.rows, np.exp(-pairs.costs), len(pairs))
    yield "mutual", pairs.mean(pairs.shortfalls < 0.01)
    yield "better_suitor", pairs.mean(pairs.shortfalls)


def _rivals(pairs: Pairs) -> Evidence:
    """How the pair stands among the other translations of its source, and of its target."""
    support = (pairs.mean(np.exp(-pairs.costs)) * pairs.frequencies).astype(np.float32)
    for side, terms, numbers in _sides(pairs):
        yield f"{side}_share", np.log(pairs.frequencies / terms.frequencies[numbers])
        yield f"{side}_lead", support / group_maxima(numbers, support, terms.count)[numbers]
    yield "rivals", np.log(np.bincount(pairs.source_terms)[pairs.source_terms])


def _likeness(pairs: Pairs) -> Evidence:
    seen = pairs.sightings
    yield (
        "same_kind",
        pairs.mean(pairs.source.kinds[seen.source_spans] == pairs.target.kinds[seen.target_spans]),
    )
    is_whole = ~pairs.source.spans.nested()[seen.source_spans]
    yield "whole_against_part", pairs.mean(is_whole & pairs.target.spans.nested()[seen.target_spans])
    source_size, target_size = (terms.relative_sizes[numbers] for _, terms, numbers in _sides(pairs))
    yield "size_gap", np.abs(source_size - target_size)


def _sides(pairs: Pairs) -> Iterator[tuple[str, Terms, Ints]]:
    yield "source", pairs.source, pairs.source_terms
    yield "target", pairs.target, pairs.target_terms


def _cosines(pairs: Pairs, source_vectors: LemmaVectors, target_vectors: LemmaVectors) -> Floats:
    def cosines(first: int) -> Floats:
        rows = slice(first, first + PAIRS_AT_ONCE)
        sources = unit_rows(source_vectors.mixed(pairs.source.words[pairs.source_terms[rows]]))
        targets = unit_rows(target_vectors.mixed(pairs.target.words[pairs.target_terms[rows]]))
        return np.einsum("ij,ij->i", sources, targets)

    return np.concatenate(list(in_threads(cosines, range(0, len(pairs) + 1, PAIRS_AT_ONCE))))
