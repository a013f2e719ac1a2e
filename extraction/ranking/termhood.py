"""The evidence that a phrase is a term: its shape, its use, and how special its words are to the subject."""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from extraction.arrays import Flags, Floats, Ints
from extraction.languages import language
from extraction.languages.text import Tag
from extraction.ranking.model import Evidence, Features
from extraction.ranking.subject import Subject
from extraction.terms.acronyms import is_acronym
from extraction.terms.folding import Terms
from extraction.terms.spans import of_class

FITTED_SIZE = 60_000
"""Tokens in the texts that the weights were fitted on. Counts in a larger text are discounted."""


def term_features(terms: Terms, subject: Subject) -> Features:
    """Single words and phrases often have a feature each, since the same sign means less for one of them."""
    parts = [_shape(terms), _use(terms), _boundaries(terms), _vocabulary(terms, subject)]
    if subject.vectors is not None:
        parts.append(_meaning(terms, subject))
    return {name: values.astype(np.float16) for name, values in chain(*parts)}


def _shape(terms: Terms) -> Evidence:
    text, declared = terms.text, language(terms.text.language)
    size, is_phrase = np.diff(terms.words.indptr), _is_phrase(terms)

    def count(tokens: Flags) -> Floats:
        return terms.mean(terms.spans.total(tokens))

    yield "phrase", is_phrase
    yield "further_words", np.maximum(size - 2, 0)
    yield "phrase_where_compounds_are_usual", (size - 1) * declared.compounding
    verbs = np.minimum(count(of_class(text, "V")), 1)
    yield "lone_verb", verbs * ~is_phrase
    yield "verb_in_phrase", verbs * is_phrase
    yield (
        "ends_in_verb",
        terms.mean(of_class(text, "V")[terms.spans.ends - 1]) * is_phrase * (not declared.head_first),
    )
    yield "linkers", count(of_class(text, "o"))
    yield "prepositions", count(of_class(text, "p"))
    is_contracted = of_class(text, "o") & text.each(lambda word: word.lower() in declared.contractions, bool)
    yield "articles", count(of_class(text, "d") | is_contracted)
    yield "loose_words", count(of_class(text, "&R'9"))
    yield "codes", count(of_class(text, "x"))
    yield "proper_nouns", count(text.tags == Tag.PROPN) / np.maximum(size, 1)
    is_capital = (
        text.each(lambda word: word[0].isupper() and not is_acronym(word), bool) & ~text.opens_sentence
    )
    is_telling = text.tags != Tag.NOUN if declared.capital_nouns else True
    yield "capitals", count(is_capital & is_telling) / np.maximum(size, 1)
    is_plural = text.each(declared.is_inflected, bool)
    yield "plural", terms.mean(is_plural[terms.spans.starts if declared.head_first else terms.spans.ends - 1])


def _use(terms: Terms) -> Evidence:
    text, spans = terms.text, terms.spans
    frequency = _discounted(terms.frequencies, terms)
    yield "frequency", frequency
    yield "phrase_frequency", frequency * _is_phrase(terms)
    yield (
        "standalone_frequency",
        _discounted(np.bincount(terms.of_span, ~spans.nested(), terms.count) + 1, terms),
    )
    neighbours = (text.lemmas.take(places, mode="clip") for places in (spans.starts - 1, spans.ends))
    varieties = [_distinct_counts(terms, lemmas) for lemmas in neighbours]
    # Any word's neighbours repeat as it gets commoner, so variety counts only up to a point.
    yield (
        "varied_neighbours",
        np.log(np.minimum(varieties, 30) / np.minimum(terms.frequencies, 30)).sum(axis=0),
    )


def _boundaries(terms: Terms) -> Evidence:
    text, spans = terms.text, terms.spans
    opens = text.opens_sentence[spans.starts]
    closes = np.append(text.opens_sentence, True)[spans.ends]
    goes_left = of_class(text, "NA<>9")[spans.starts - 1] & ~opens
    goes_right = of_class(text, "NA<>").take(spans.ends, mode="clip") & ~closes
    sides = (goes_left, goes_right) if language(text.language).head_first else (goes_right, goes_left)
    yield "cut_from_its_head", terms.mean(sides[0]) * _is_phrase(terms)
    yield "cut_from_a_modifier", terms.mean(sides[1]) * _is_phrase(terms)
    is_mark = text.each(lambda word: not word[0].isalnum(), bool)
    yield (
        "set_off",
        terms.mean((opens | is_mark[spans.starts - 1]) & (closes | is_mark.take(spans.ends, mode="clip"))),
    )


def _vocabulary(terms: Terms, subject: Subject) -> Evidence:
    text, is_phrase = terms.text, _is_phrase(terms)
    overuse, commonness = np.clip(subject.overuse, -1, 3), subject.zipf - 3
    yield "overused_word", terms.words @ overuse * ~is_phrase * (terms.frequencies > 1)
    yield "underused_word", terms.words @ np.maximum(1 - overuse, 0) * ~is_phrase
    yield "common_word", terms.words @ commonness**2 * ~is_phrase
    yield "common_words_in_phrase", terms.words @ commonness * is_phrase
    yield "rarest_word_in_phrase", _extreme(np.minimum, terms, commonness) * is_phrase
    yield (
        "commonest_word_in_phrase",
        _extreme(np.maximum, terms, _discounted(subject.counts, terms)) * is_phrase,
    )
    yield "scrap", _extreme(np.maximum, terms, subject.is_scrap)
    is_nominal = of_class(text, "NA")
    yield (
        "word_of_phrases",
        terms.words @ subject.habit(np.roll(is_nominal, 1) | np.roll(is_nominal, -1)) * ~is_phrase,
    )
    yield "word_before_numbers", terms.words @ subject.habit(np.roll(of_class(text, "9"), -1)) * ~is_phrase


def _meaning(terms: Terms, subject: Subject) -> Evidence:
    is_phrase = _is_phrase(terms)
    closeness, generality = terms.words @ subject.closeness, terms.words @ subject.generality
    yield "word_on_subject", closeness * ~is_phrase
    yield "phrase_on_subject", closeness * is_phrase
    yield "weakest_word_on_subject", _extreme(np.minimum, terms, subject.closeness) * is_phrase
    yield "general_word", generality * ~is_phrase
    yield "general_phrase", generality * is_phrase
    yield "most_general_word", _extreme(np.maximum, terms, subject.generality) * is_phrase


def _is_phrase(terms: Terms) -> Flags:
    return terms.examples.lengths > 1


def _discounted(counts: NDArray[Any], terms: Terms) -> Floats:
    """The logarithm of counts, with the top of its range held to that of a text of the fitted size."""
    scale = np.log(FITTED_SIZE / 100) / np.log(max(len(terms.text.forms), FITTED_SIZE) / 100)
    return (np.log(counts) * scale).astype(np.float32)


def _extreme(pick: np.ufunc, terms: Terms, values: NDArray[Any]) -> NDArray[Any]:
    """The least or greatest, over each term's words, of a value that is given for each lemma."""
    return pick.reduceat(values[terms.words.indices], terms.words.indptr[:-1])


def _distinct_counts(terms: Terms, lemmas: Ints) -> NDArray[np.int64]:
    """How many different values each term's spans have."""
    return np.bincount(pd.unique(terms.of_span.astype(np.int64) << 32 | lemmas) >> 32, minlength=terms.count)
