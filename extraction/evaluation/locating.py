"""Where entries occur in a corpus."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from extraction.arrays import Ints, numbered, places_in_groups
from extraction.corpus import Corpus, ParallelCorpus, Side
from extraction.languages.finder import find_terms
from extraction.progress import Progress, silent

CONTEXTS_KEPT = 3
ENTRIES_AT_ONCE = 500
STAGE = "Finding the terms in the texts"


@dataclass(frozen=True)
class Sightings:
    frequency: Ints
    """For each entry, the segments that hold it: both its terms together, if the corpus is parallel."""
    contexts: pd.DataFrame
    """The first few of them: `entry`, and `sentence`, `start` and `end` under each side's prefix."""


class _Concordance:
    """The first occurrence of each of one side's terms in each sentence."""

    def __init__(self, terms: list[str], text: Side) -> None:
        self.term_of, distinct = numbered(terms)
        self.found = find_terms(distinct, text.sentences, text.language).drop_duplicates(["term", "sentence"])
        cells = self.found["term"].to_numpy(), self.found["sentence"].to_numpy()
        numbers = np.arange(1, len(self.found) + 1, dtype=np.int32)
        self.matrix = csr_array((numbers, cells), shape=(len(distinct), len(text.sentences)))

    def rows(self, entries: slice) -> csr_array:
        """Entries by sentences. A cell holds the occurrence's position in `found`, plus one."""
        return self.matrix[self.term_of[entries]]


def locate(
    entries: pd.DataFrame, sides: Mapping[str, str], corpus: Corpus, progress: Progress = silent
) -> Sightings:
    concordances = {}
    for done, side in enumerate(sides):
        progress(STAGE, done / (len(sides) + 1))
        concordances[side] = _Concordance(entries[side].tolist(), getattr(corpus, side))
    progress(STAGE, len(sides) / (len(sides) + 1))
    frequencies, kept = [], []
    for first, matrices in _blocks(concordances, len(entries), isinstance(corpus, ParallelCorpus)):
        frequency = np.min([np.diff(matrix.indptr) for matrix in matrices], axis=0)
        owners = np.repeat(np.arange(len(frequency)), np.minimum(frequency, CONTEXTS_KEPT))
        places = places_in_groups(owners)
        numbers = [matrix.data[matrix.indptr[owners] + places] - 1 for matrix in matrices]
        frequencies.append(frequency)
        kept.append(np.column_stack([owners + first, *numbers]))
    owners, *numbers = np.concatenate(kept).T
    spans = {
        f"{side}_{part}": concordance.found[part].to_numpy(np.int32)[chosen]
        for (side, concordance), chosen in zip(concordances.items(), numbers, strict=True)
        for part in ("sentence", "start", "end")
    }
    return Sightings(np.concatenate(frequencies), pd.DataFrame({"entry": owners, **spans}))


def _blocks(
    concordances: Mapping[str, _Concordance], count: int, aligned: bool
) -> Iterator[tuple[int, list[csr_array]]]:
    """A few entries at a time, because a common term's row is repeated for each of its translations."""
    for first in range(0, max(count, 1), ENTRIES_AT_ONCE):
        matrices = [each.rows(slice(first, first + ENTRIES_AT_ONCE)) for each in concordances.values()]
        if aligned and len(matrices) == 2:
            source, target = matrices
            matrices = [source * target.astype(bool), target * source.astype(bool)]
        yield first, [matrix.sorted_indices() for matrix in matrices]
