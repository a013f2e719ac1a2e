"""What a method hands the queue to learn from: its own measures, and what each candidate means."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.arrays import Floats, unit_rows
from extraction.encoder.lemmas import LemmaVectors
from extraction.terms.folding import Terms

Meaning = tuple[Terms, LemmaVectors | None, NDArray[Any]]
"""One side's terms, the encoder's vector for each lemma if there is one, and each candidate's term."""

LEADERS = 5_000
"""Reviewers see the top of the list, so the scales and the axes are fitted there."""
AXES = 64
VECTOR_LENGTH = 18
"""A measure has unit variance. Meaning tells more about a reviewer's taste than all the measures together."""
FURTHEST = 4


def learnable(
    scores: NDArray[Any], measures: Sequence[NDArray[Any]], sides: Sequence[Meaning]
) -> NDArray[np.float16]:
    """A row for each candidate, as `Extraction.features` wants it. Each measure is one column."""
    if not len(scores):
        return np.empty((0, 0), np.float16)
    leaders = np.argsort(-scores, kind="stable")[:LEADERS]
    columns = [_standardised(measure.astype(np.float32), leaders) for measure in measures]
    known = [(terms.words[ids], vectors) for terms, vectors, ids in sides if vectors is not None]
    return np.column_stack([*columns, *([_meanings(known, leaders)] if known else [])])


def _standardised(measure: Floats, leaders: NDArray[np.intp]) -> NDArray[np.float16]:
    spread = measure[leaders].std()
    centred = measure - measure[leaders].mean()
    return np.clip(centred / spread if spread > 1e-6 else 0 * centred, -FURTHEST, FURTHEST).astype(np.float16)


def _meanings(
    sides: Sequence[tuple[csr_array, LemmaVectors]], leaders: NDArray[np.intp]
) -> NDArray[np.float16]:
    """The sum of the sides' vectors, on its main axes. Lemmas are projected first, since they are few."""
    sample = np.sum([vectors.mixed(shares[leaders]) for shares, vectors in sides], axis=0)
    centre = sample.mean(axis=0)
    axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1][:, -AXES:]
    reduced = sum(
        (shares @ vectors.each(lambda block: block @ axes) for shares, vectors in sides), -centre @ axes
    )
    return (VECTOR_LENGTH * unit_rows(reduced)).astype(np.float16)
