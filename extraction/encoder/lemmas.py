"""A vector for every lemma of a text, though the encoder may have read only part of it."""

import numpy as np
from scipy.sparse import csr_array

from extraction.arrays import Floats, unit_rows
from extraction.encoder.model import Encoder
from extraction.encoder.reading import Reading
from extraction.encoder.vectors import ridge, summed_by_group
from extraction.languages.text import Text


def lemma_vectors(encoder: Encoder, text: Text, reading: Reading) -> Floats:
    """The direction of a lemma's occurrences or, if none was read, a guess from its subwords.

    The first has length one; a guess is the shorter, the less sure it is.
    """
    sums = summed_by_group(text.lemmas[reading.tokens], reading.vectors, len(text.lemma_names))
    vectors, was_read = unit_rows(sums), sums.any(axis=1)
    if was_read.any() and not was_read.all():
        spelt = _static_vectors(encoder, text)
        vectors[~was_read] = spelt[~was_read] @ ridge(spelt[was_read], vectors[was_read], 1.0)
    return vectors


def _static_vectors(encoder: Encoder, text: Text) -> Floats:
    subwords, bounds = encoder.subwords(text.lemma_names)
    shape = len(text.lemma_names), len(encoder.subword_vectors)
    return unit_rows(
        csr_array((np.ones(len(subwords), np.float32), subwords, bounds), shape) @ encoder.subword_vectors
    )
