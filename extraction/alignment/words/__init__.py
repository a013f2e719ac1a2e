"""The default word aligner.

Two hidden Markov models, one for each direction, learn a common lexicon from the links that they agree
on (Liang, Taskar and Klein, 2006). The encoder's similarities and likeness of spelling guide them.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from extraction.alignment.words.clues import encoder_odds
from extraction.alignment.words.hmm import JUMPS, REACH
from extraction.alignment.words.lexicon import co_occurring, counted
from extraction.alignment.words.links import Links
from extraction.alignment.words.sweep import Model, sweep
from extraction.alignment.words.vocabulary import KINDS, incidence, with_linked_counts, words_of
from extraction.arrays import Floats, Ints, places_in_groups
from extraction.encoder.reading import Reading
from extraction.languages.text import Tokens
from extraction.progress import Progress, silent, within
from extraction.threads import in_threads

__all__ = ["Links", "align_words", "pieces", "shards"]

SHARD = 1000  # Fixed, so that the result does not depend on the number of cores.
LONGEST_PIECE = 400
LARGE_CORPUS = 20_000  # About this many pairs are enough to teach the jumps.
LEAST_AGREEMENT = 0.01
SHARED_JUMP_COUNTS = 30


def align_words(
    source: Tokens, target: Tokens, readings: Sequence[Reading] = (), progress: Progress = silent
) -> Links:
    model = _first_model(source, target, readings)
    pairs = len(model.source.bounds) - 1
    if not pairs:
        return Links.none()
    sweeps = 8 if pairs < LARGE_CORPUS else 4  # A large corpus starts from a much better lexicon.
    for number in range(sweeps - 1):
        share = within(progress, number / sweeps, (number + 1) / sweeps)
        parts, taken = _sweep_all(model, share, LEAST_AGREEMENT)
        model = model._replace(links=Links.none())  # The old links make room for the new.
        model = _learnt(model, Links.drained(parts), taken)
    parts, _ = _sweep_all(model, within(progress, 1 - 1 / sweeps, 1), 0)
    del model
    return Links.drained(parts)


def shards(count: int) -> list[tuple[int, int]]:
    return list(pairwise([*range(0, count, SHARD), count]))


def pieces(source: Tokens, target: Tokens) -> tuple[Ints, Ints]:
    """Each side's sentence bounds, with overlong pairs cut in proportion, since cost grows as the square."""
    lengths = np.diff(source.bounds), np.diff(target.bounds)
    parts = np.maximum(*lengths) // LONGEST_PIECE + 1
    sentences = np.repeat(np.arange(len(parts)), parts)
    shares = places_in_groups(sentences) / parts[sentences]
    source_bounds, target_bounds = (
        np.append(side.bounds[sentences] + shares * sizes[sentences], side.bounds[-1]).astype(np.int32)
        for side, sizes in zip((source, target), lengths, strict=True)
    )
    return source_bounds, target_bounds


def _first_model(source: Tokens, target: Tokens, readings: Sequence[Reading]) -> Model:
    bounds = pieces(source, target)
    source_words, target_words = in_threads(
        lambda side: words_of(*side), zip((source, target), bounds, strict=True)
    )
    jumps = np.full((2, KINDS, JUMPS), 0.01, np.float32)
    jumps[..., REACH - 1] = 0.05  # One word on.
    jumps[..., -1] = 0.8
    lexicon = co_occurring(incidence(source_words), incidence(target_words))
    return Model(source_words, target_words, encoder_odds(*bounds, readings), lexicon, Links.none(), jumps)


def _sweep_all(model: Model, progress: Progress, least_agreement: float) -> tuple[list[Links], Floats]:
    pairs = len(model.source.bounds) - 1
    stretches, learn_every = shards(pairs), 1 + pairs // LARGE_CORPUS
    parts, taken = [], np.zeros_like(model.jumps)
    for part, counts in in_threads(lambda shard: sweep(model, *shard, learn_every), stretches):
        parts.append(part.where(part.agreement() >= least_agreement))
        taken += counts
        progress("Aligning words", len(parts) / len(stretches))
    return parts, taken


def _learnt(model: Model, agreed: Links, taken: Floats) -> Model:
    shape = len(model.source.counts), len(model.target.counts)
    lexicon = counted(
        model.source.ids[agreed.sources], model.target.ids[agreed.targets], agreed.agreement(), shape
    )
    overall = taken.sum(axis=1, keepdims=True) + 1
    jumps = taken + SHARED_JUMP_COUNTS * overall / overall.sum(axis=2, keepdims=True)
    return model._replace(
        source=with_linked_counts(model.source, lexicon.source_totals),
        target=with_linked_counts(model.target, lexicon.target_totals),
        lexicon=lexicon,
        links=agreed,
        jumps=jumps / jumps.sum(axis=2, keepdims=True),
    )
