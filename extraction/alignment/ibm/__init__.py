"""Word alignment by the IBM models, as the published methods ask for it."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array

from extraction.alignment.ibm import model4, starters
from extraction.alignment.ibm.lattice import FLOOR, Array, build_lattice
from extraction.alignment.ibm.symmetrise import Directions
from extraction.languages.text import Ints, Text
from extraction.progress import Progress, silent
from extraction.threads import in_threads

PART_CELLS = 10_000_000
"""A corpus with more word pairs than this is aligned in parts, which bounds the memory."""
LEAST_PROBABILITY = 0.03
STEPS = 1 + starters.HMM_ROUNDS + model4.ROUNDS * model4.BATCHES


def align_both_ways(source: Text, target: Text, progress: Progress = silent) -> Directions:
    """Train Model 4 in each direction. Sentences of over 150 tokens stay unaligned."""
    parts = list(parts_of(source, target))
    target_of, source_of = (np.full(len(side.forms), -1, np.int32) for side in (source, target))
    for number, sentences in enumerate(parts):
        directions = [
            _align(source, target, sentences, source_of),
            _align(target, source, sentences, target_of),
        ]
        for done in range(STEPS + 1):
            progress("Aligning words", (number + done / (STEPS + 1)) / len(parts))
            list(in_threads(lambda steps: next(steps, None), directions))
    return Directions(target_of, source_of, source.bounds)


def word_lexicon(source: Text, target: Text, progress: Progress = silent) -> csr_array:
    """Model 1's chance of each target lemma (column) for each source lemma (row), without the unlikely."""
    parts = list(parts_of(source, target))
    counts = csr_array((len(source.lemma_names), len(target.lemma_names)))
    for number, sentences in enumerate(parts):
        progress("Learning a word lexicon", number / len(parts))
        lattice = build_lattice(source, target, sentences)
        real = lattice.entries[:, 0] >= 0
        counts += csr_array((starters.train_model1(lattice)[real], lattice.entries[real].T), counts.shape)
    lexicon = diags_array(1 / np.maximum(counts.sum(axis=1), FLOOR)) @ counts
    return (lexicon * (lexicon >= LEAST_PROBABILITY)).tocsr()


def parts_of(source: Text, target: Text) -> Iterator[Array]:
    """The sentence numbers of each part. Parts are consecutive, so that a document's words stay together."""
    lengths = np.array([np.diff(source.bounds), np.diff(target.bounds)], np.int64)
    usable = np.flatnonzero((lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= starters.LONGEST_SENTENCE))
    if len(usable):
        cells = np.cumsum(lengths[:, usable].prod(axis=0))
        cuts = np.linspace(0, cells[-1], cells[-1] // PART_CELLS + 2)[1:-1]
        yield from np.split(usable, np.searchsorted(cells, cuts))


def _align(given: Text, produced: Text, sentences: Array, partners: Ints) -> Iterator[None]:
    lattice = build_lattice(given, produced, sentences)
    lexicon, alignment = yield from starters.train_starters(lattice)
    yield from model4.train_model4(lattice, lexicon, alignment)
    linked = np.flatnonzero(alignment)
    partners[linked] = given.bounds[produced.sentence_of[linked]] + alignment[linked] - 1
