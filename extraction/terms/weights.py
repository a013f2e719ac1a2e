"""The published measures, applied to the terms of a text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from extraction.arrays import Flags, Ints
from extraction.languages import language
from extraction.terms.folding import HASH_BASE, Terms
from extraction.terms.measures import SIGNIFICANT, Floats, c_values, log_likelihood, vintar_weight

GENERAL_SIZE = 50_000_000
"""wordfreq gives rates, which we count as if in a corpus the size of Europarl."""
UNSEEN_COUNT = 0.5


@dataclass(frozen=True)
class Weights:
    """Every property has a value for each term."""

    terms: Terms

    @cached_property
    def lengths(self) -> Ints:
        return self.terms.examples.lengths

    @cached_property
    def summed_log_ratios(self) -> Floats:
        ours, general = self._lemma_counts
        ratios = np.log(np.maximum(ours, 1) / max(ours.sum(), 1)) - np.log(general / GENERAL_SIZE)
        return self.terms.examples.total(ratios[self.terms.text.lemmas]).astype(float)

    @cached_property
    def overused(self) -> Flags:
        """Whether the term's first word is significantly commoner here than in general language."""
        ours, general = self._lemma_counts
        ratios = log_likelihood(ours, ours.sum(), general, GENERAL_SIZE)
        return ratios[self.terms.text.lemmas[self.terms.examples.starts]] > SIGNIFICANT

    def vintar(self, numbers: NDArray[Any], frequencies: NDArray[Any]) -> Floats:
        return vintar_weight(frequencies, self.summed_log_ratios[numbers], self.lengths[numbers])

    def vintar_ranking(self) -> pd.DataFrame:
        """All the terms, as `tabulate` takes one language's."""
        numbers, frequencies = np.arange(self.terms.count), self.terms.frequencies
        return pd.DataFrame(
            {
                "source_term": numbers,
                "score": self.vintar(numbers, frequencies),
                "frequency": frequencies,
                "shortlisted": True,
                "reason": "Ranked by its frequency, and by its words' rarity in general language",
            }
        )

    def c_values(self, modified: bool = False) -> Floats:
        """Frequencies are those of the lemmas' sequence anywhere in the text, as a candidate or not."""
        examples, lemmas = self.terms.examples, self.terms.text.lemmas
        sequences, firsts, counts = self._sequence_counts()
        chosen = examples[firsts]
        words = [
            tuple(lemmas[start:end].tolist())
            for start, end in zip(chosen.starts.tolist(), chosen.ends.tolist(), strict=True)
        ]
        return c_values(words, counts, modified)[sequences]

    def _sequence_counts(self) -> tuple[Ints, Ints, Ints]:
        """Number the terms' sequences of lemmas. Also gives one term for each, and its count in the text."""
        text, examples = self.terms.text, self.terms.examples
        room = text.bounds[1:][text.sentence_of] - np.arange(len(text.lemmas))
        running = np.zeros(len(text.lemmas), np.uint64)
        hashes, counts = np.zeros(len(examples), np.uint64), np.zeros(len(examples), np.int32)
        for length in range(1, self.lengths.max(initial=0) + 1):
            running = (
                running + np.roll(text.lemmas, 1 - length).astype(np.uint64) + np.uint64(1)
            ) * HASH_BASE
            own = np.flatnonzero(self.lengths == length)
            hashes[own] = running[examples.starts[own]]
            numbers, distinct = pd.factorize(hashes[own])
            found = pd.Index(distinct).get_indexer(running[room >= length])
            counts[own] = np.bincount(found[found >= 0], minlength=len(distinct))[numbers]
        _, firsts, sequences = np.unique(hashes, return_index=True, return_inverse=True)
        return sequences.astype(np.int32), firsts.astype(np.int32), counts[firsts]

    @cached_property
    def _lemma_counts(self) -> tuple[Floats, Floats]:
        """Here and in general language, where the forms seen here are added up."""
        text, rates = self.terms.text, language(self.terms.text.language).frequencies
        readings = pd.unique(text.lemmas.astype(np.int64) * len(text.vocabulary) + text.forms).tolist()
        pairs = (divmod(reading, len(text.vocabulary)) for reading in readings)
        general = np.zeros(len(text.lemma_names))
        for lemma, word in dict.fromkeys((lemma, text.vocabulary[form].casefold()) for lemma, form in pairs):
            general[lemma] += rates.get(word.rstrip("'"), 0) * GENERAL_SIZE
        ours = np.bincount(text.lemmas, minlength=len(general)).astype(float)
        return ours, np.maximum(general, UNSEEN_COUNT)
