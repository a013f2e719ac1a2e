"""How much each word of a text belongs to the text's subject."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.linalg import norm
from scipy.special import expit

from extraction.arrays import Flags, Floats, unit_rows
from extraction.encoder import Encoder
from extraction.encoder.lemmas import LemmaVectors
from extraction.encoder.reading import read
from extraction.encoder.vectors import summed_by_group
from extraction.languages import language, tokenise
from extraction.languages.text import Tag, Text
from extraction.terms.acronyms import is_acronym
from extraction.terms.spans import of_class

GENERAL_PROSE = Path(__file__).with_name("general_prose.txt")
UNSEEN_ZIPF = 1.5
KEY_OVERUSE = 0.9


@dataclass(frozen=True)
class Subject:
    """Every property has a value for each lemma."""

    text: Text
    vectors: LemmaVectors | None = None
    general_vectors: Floats | None = None
    known_words: frozenset[str] = frozenset()
    """The lemmas in terms that the user has already accepted."""

    @cached_property
    def counts(self) -> Floats:
        return np.maximum(np.bincount(self.text.lemmas, minlength=len(self.text.lemma_names)), 1).astype(
            np.float32
        )

    @cached_property
    def zipf(self) -> Floats:
        """Frequency in general language, over the lemma and those of its forms that the text uses."""
        text, declared = self.text, language(self.text.language)
        lemma_of = np.zeros(len(text.vocabulary), np.int32)
        lemma_of[text.forms] = text.lemmas
        frequency = declared.frequencies.get
        shares = np.array([frequency(name, 0.0) for name in text.lemma_names])
        for lemma, word in dict.fromkeys(
            zip(lemma_of.tolist(), map(str.lower, text.vocabulary), strict=True)
        ):
            if word != text.lemma_names[lemma]:
                shares[lemma] += frequency(word, 0.0)
        return np.log10(np.maximum(shares * 1e9, 10**UNSEEN_ZIPF)).astype(np.float32)

    @cached_property
    def overuse(self) -> Floats:
        """By how many powers of ten the word is commoner here than in general language."""
        return np.log10(self.counts / len(self.text.forms)) + 9 - self.zipf

    @cached_property
    def is_scrap(self) -> Flags:
        """Short strings that are no words, such as the names of variables."""
        declared = language(self.text.language)
        is_short = [
            len(word) <= 2 or (len(word) <= 5 and not declared.knows(word)) for word in self.text.lemma_names
        ]
        is_abbreviation = self._mean(self.text.each(is_acronym, bool)) > 0.5
        return np.array(is_short) & (self.zipf < 3.5) & ~is_abbreviation & declared.spaced

    @cached_property
    def is_word(self) -> Flags:
        return (self._mean(of_class(self.text, "NAV")) > 0.5) & ~self.is_scrap

    @cached_property
    def generality(self) -> Floats:
        """How close the word is to those that serve every subject, such as "result" and "important"."""
        assert self.vectors is not None
        general = self.general_vectors
        assert general is not None
        return self._standardised(self.vectors.each(lambda block: (block @ general.T).max(axis=1)))

    @cached_property
    def closeness(self) -> Floats:
        """How close the word is to the centre of the subject's key words."""
        assert self.vectors is not None
        is_common = 1 - self._mean(self.text.tags == Tag.PROPN)
        is_known = np.array([name in self.known_words for name in self.text.lemma_names])
        specificity = np.clip(self.overuse - KEY_OVERUSE, 0.01, 2) * is_common * expit(-3 * self.generality)
        keyness = (specificity + is_known / 2) * self.is_word * np.log(self.counts + 0.1) ** 3
        # Each vector counts less the mean, at its old length.
        mean = self.vectors.total(self._weights)
        scales = self.vectors.each(lambda block: norm(block, axis=1) / norm(block - mean, axis=1).clip(1e-3))
        pulls = (keyness * scales).astype(np.float32)
        centre = self.vectors.total(pulls) - pulls.sum() * mean
        nearness = self.vectors.each(lambda block: block @ centre) - mean @ centre
        return self._standardised(scales * nearness) * self.is_word

    @cached_property
    def _weights(self) -> Floats:
        weights = self.is_word * np.sqrt(self.counts) + np.float32(1e-9)
        return weights / weights.sum()

    def habit(self, holds: Flags) -> Floats:
        """The share of a word's occurrences of which something holds, drawn towards the text's own share."""
        is_noun = of_class(self.text, "N")
        usual = (holds & is_noun).sum() / max(is_noun.sum(), 1)
        return ((self._mean(holds) * self.counts + 2 * usual) / (self.counts + 2)).astype(np.float32)

    def _standardised(self, values: Floats) -> Floats:
        deviations = values - self._weights @ values
        return deviations / np.sqrt(self._weights @ deviations**2 + np.float32(1e-9))

    def _mean(self, holds: Flags) -> Floats:
        return (np.bincount(self.text.lemmas[holds], minlength=len(self.counts)) / self.counts).astype(
            np.float32
        )


@cache
def general_vectors(encoder: Encoder) -> Floats:
    """The words of some prose about nothing in particular. English serves for all the encoder's languages."""
    tokens = tokenise(GENERAL_PROSE.read_text(encoding="utf-8").splitlines(), "en")
    (reading,) = read(encoder, [tokens])
    vectors = unit_rows(summed_by_group(tokens.forms, reading.vectors, len(tokens.vocabulary)))
    stop_words = language("en").stop_words
    return vectors[[word.isalpha() and word.lower() not in stop_words for word in tokens.vocabulary]]
