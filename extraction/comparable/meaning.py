"""What the encoder makes of each item: its name alone, its uses in the text, and its words' uses."""

import numpy as np

from extraction.arrays import Floats, unit_rows
from extraction.comparable.inventory import Inventory
from extraction.comparable.similarity import Space, tally
from extraction.encoder import Encoder
from extraction.encoder.reading import Reading
from extraction.encoder.vectors import summed_by_group
from extraction.languages import tokenise
from extraction.progress import Progress, within

NAMES_AT_ONCE = 4000
NAME_SHARE = 0.3
"""How much a word's name counts beside its uses. It is all there is for a word that was not read."""
WHITENING = 0.25


def meanings(side: Inventory, encoder: Encoder, reading: Reading, progress: Progress) -> Floats:
    named, used = _centred(_name_vectors(side, encoder, progress)), _centred(_use_vectors(side, reading))
    composed = _centred(side.parts @ unit_rows(used + NAME_SHARE * named))
    return _centred(named + used + composed)


def meaning_space(source: Floats, target: Floats) -> Space:
    """Damp the few directions that dominate, since they tell of grammar and subject rather than sense."""
    spreads, directions = np.linalg.eigh((source.T @ source + target.T @ target).astype(np.float64))
    damping = (directions * (spreads + spreads.mean() / 10) ** -WHITENING).astype(np.float32)
    return Space(source @ damping, target @ damping)


def _name_vectors(side: Inventory, encoder: Encoder, progress: Progress) -> Floats:
    vectors = []
    for first in range(0, len(side), NAMES_AT_ONCE):
        names = side.names[first : first + NAMES_AT_ONCE]
        tokens = tokenise(names, side.items.text.language)
        stretch = within(progress, first / len(side), (first + len(names)) / len(side))
        embedded = encoder.embed(tokens, np.arange(len(names)), stretch)
        vectors.append(summed_by_group(tokens.sentence_of, embedded, len(names)))
    return np.concatenate(vectors)


def _use_vectors(side: Inventory, reading: Reading) -> Floats:
    row_of_token = np.full(len(side.word_of_token), -1, np.int32)
    row_of_token[reading.tokens] = np.arange(len(reading.tokens))
    tokens, spans = side.items.spans.tokens()
    counted = (row_of_token[tokens] >= 0) & (side.word_of_token[tokens] >= 0)
    shape = len(side), len(reading.tokens)
    return tally(side.items.of_span[spans[counted]], row_of_token[tokens[counted]], shape) @ reading.vectors


def _centred(vectors: Floats) -> Floats:
    """Unit vectors without the language's own direction. A row of zeros stays so."""
    vectors, filled = unit_rows(vectors), vectors.any(axis=1)
    vectors[filled] -= vectors.sum(axis=0) / max(int(filled.sum()), 1)
    return unit_rows(vectors)
