"""A vector for every lemma of a text, though the encoder may have read only part of it."""

import numpy as np
from scipy.sparse import csr_array

from extraction.arrays import Floats, unit_rows
from extraction.encoder.model import Encoder
from extraction.encoder.reading import Reading
from extraction.encoder.vectors import ridge, summed_by_group
from extraction.languages.text import Text

GUESSES_AT_ONCE = 20_000


def lemma_vectors(encoder: Encoder, text: Text, reading: Reading) -> Floats:
    """The direction of a lemma's occurrences or, if none was read, a guess from its subwords.

    The first has length one; a guess is the shorter, the less sure it is.
    """
    vectors = np.zeros((len(text.lemma_names), encoder.width), np.float32)
    read, places = np.unique(text.lemmas[reading.tokens], return_inverse=True)
    vectors[read] = unit_rows(summed_by_group(places.astype(np.int32), reading.vectors, len(read)))
    unread = np.setdiff1d(np.arange(len(vectors)), read)
    if len(unread):
        subwords, bounds = encoder.subwords(text.lemma_names)
        table = encoder.subword_vectors()
        shape = len(vectors), len(table)
        spellings = csr_array((np.ones(len(subwords), np.float32), subwords, bounds), shape)
        guess = ridge(unit_rows(spellings[read] @ table), vectors[read], 1.0)
        for rows in np.array_split(unread, len(unread) // GUESSES_AT_ONCE + 1):
            vectors[rows] = unit_rows(spellings[rows] @ table) @ guess
    return vectors
