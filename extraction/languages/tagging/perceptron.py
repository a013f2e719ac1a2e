"""An averaged structured perceptron over hashed features, trained and decoded in numba."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from extraction.languages.tagging.features import Trait, Traits, traits_of
from extraction.languages.text import Ints, Tag, Tags, Tokens

FORMAT = 1
TAGS = int(Tag.X) + 1
EDGE = TAGS
"""The state before and after a sentence, in the table of transitions."""
ROW_BITS = 18
MARGIN = 20.0
DROPOUT = 0.2
"""The share of features hidden in training, so that endings and context learn to tag unseen words."""

CASING = len(Trait)
"""A trait of the whole sentence: a capital says little in a heading."""

# A feature joins two (offset, trait) pairs; a pair joined with itself stands alone.
SINGLES = [
    *((0, trait) for trait in Trait),
    *(
        (offset, trait)
        for offset in (-1, 1)
        for trait in (Trait.WORD, Trait.END2, Trait.PARADIGM, Trait.INFLECTION)
    ),
    (-2, Trait.WORD),
    (2, Trait.WORD),
]
TEMPLATES = np.array(
    [
        *((*single, *single) for single in SINGLES),
        (0, Trait.SHAPE, 0, CASING),
        (0, Trait.SHAPE, 0, Trait.LISTED),
        (0, Trait.SHAPE, 0, Trait.WORD),
        (0, Trait.SHAPE, -1, Trait.SHAPE),
        (0, Trait.SHAPE, 1, Trait.SHAPE),
        (0, Trait.PARADIGM, 0, Trait.INFLECTION),
        (0, Trait.PARADIGM, -1, Trait.SHAPE),
        (0, Trait.INFLECTION, -1, Trait.WORD),
        (0, Trait.INFLECTION, 1, Trait.WORD),
        (0, Trait.WORD, -1, Trait.WORD),
        (0, Trait.WORD, 1, Trait.WORD),
        (0, Trait.WORD, 1, Trait.LEMMA_END),
    ],
    dtype=np.int64,
)
Array = NDArray[Any]
NO_ADVICE = np.zeros((0, TAGS), np.float32)


@dataclass(frozen=True)
class Described:
    """Tokens as the compiled code reads them."""

    traits: Traits
    capitals: NDArray[np.uint8]
    """For each word type: 0 says nothing of the casing, 1 is lower case, 2 capitalised, 3 all capitals."""
    forms: Ints
    bounds: Ints

    @classmethod
    def of(cls, tokens: Tokens, language: str) -> Self:
        capitals = np.array([_capitals(word) for word in tokens.vocabulary], dtype=np.uint8)
        return cls(traits_of(tokens.vocabulary, language), capitals, tokens.forms, tokens.bounds)


@dataclass(frozen=True)
class Perceptron:
    weights: NDArray[np.int8]
    transitions: NDArray[np.float32]
    step: float
    """What one correction in training came to, once the weights were scaled to eight bits."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            if stored["format"] != FORMAT:
                raise ValueError(f"{path} was trained for another version of the tagger.")
            return cls(stored["weights"], stored["transitions"], float(stored["step"]))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, format=FORMAT, weights=self.weights, transitions=self.transitions, step=self.step
        )

    @classmethod
    def train(cls, text: Described, tags: Tags, lessons: NDArray[np.int64]) -> Self:
        """Learn from the sentences numbered in `lessons`, in that order."""
        weights, transitions = _train(text.traits, text.capitals, text.forms, text.bounds, tags, lessons)
        scale = np.float32(127 / max(np.abs(weights).max(), 1))
        return cls(np.rint(weights * scale).astype(np.int8), transitions * scale, float(scale))

    def tag(self, text: Described, advice: Array = NO_ADVICE) -> Tags:
        """`advice` is another tagger's score for each token and tag, in units of one correction."""
        scaled = (advice * self.step).astype(np.float32)
        return _tag(
            text.traits, text.capitals, text.forms, text.bounds, self.weights, self.transitions, scaled
        )


def _capitals(word: str) -> int:
    if len(word) < 4 or not word[0].isalpha():
        return 0
    return 3 if word.isupper() else 2 if word[0].isupper() else 1


@njit(cache=True, nogil=True)
def _casing(capitals: Array, words: Ints) -> int:
    counts = np.zeros(4, np.int64)
    for word in words:
        counts[capitals[word]] += 1
    return 0 if counts[1] else 1 if counts[3] > counts[2] else 2


@njit(cache=True, nogil=True)
def _feature_rows(traits: Traits, capitals: Array, words: Ints) -> Array:
    """For each token of a sentence, the row of weights that each template selects."""
    padded = np.zeros((len(words) + 4, CASING + 1), np.uint64)
    casing = _casing(capitals, words)
    for position, word in enumerate(words):
        for trait in range(CASING):
            padded[position + 2, trait] = traits[word, trait]
        padded[position + 2, CASING] = casing
    rows = np.empty((len(words), len(TEMPLATES)), np.uint32)
    for position in range(len(words)):
        for number in range(len(TEMPLATES)):
            first = padded[position + 2 + TEMPLATES[number, 0], TEMPLATES[number, 1]]
            second = padded[position + 2 + TEMPLATES[number, 2], TEMPLATES[number, 3]]
            key = (first << np.uint64(32) | second) + np.uint64(number) * np.uint64(0xD6E8FEB86659FD93)
            rows[position, number] = key * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - ROW_BITS)
    return rows


@njit(cache=True, nogil=True, fastmath=True)
def _scores(rows: Array, weights: Array) -> Array:
    scores = np.zeros((len(rows), TAGS), np.float32)
    for position in range(len(rows)):
        for number in range(len(TEMPLATES)):
            row = rows[position, number]
            for tag in range(TAGS):
                scores[position, tag] += np.float32(weights[row, tag])
    return scores


@njit(cache=True, nogil=True, fastmath=True)
def _viterbi(scores: Array, transitions: Array) -> Tags:
    """The best sequence of tags. Overwrites `scores` with those of the best paths."""
    best = np.empty(TAGS, np.float32)
    for position in range(len(scores)):
        for tag in range(TAGS):
            best[tag] = -1e30 if position else transitions[EDGE, tag]
        for before in range(TAGS if position else 0):
            so_far = scores[position - 1, before]
            for tag in range(TAGS):
                best[tag] = max(best[tag], so_far + transitions[before, tag])
        for tag in range(TAGS):
            scores[position, tag] += best[tag]
    path = np.empty(len(scores), np.uint8)
    after = EDGE
    for position in range(len(scores) - 1, -1, -1):
        for tag in range(TAGS):
            best[tag] = scores[position, tag] + transitions[tag, after]
        after = int(best.argmax())
        path[position] = after
    return path


@njit(cache=True, nogil=True)
def _tag(
    traits: Traits,
    capitals: Array,
    forms: Ints,
    bounds: Ints,
    weights: Array,
    transitions: Array,
    advice: Array,
) -> Tags:
    tags = np.empty(len(forms), np.uint8)
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        rows = _feature_rows(traits, capitals, forms[start:end])
        scores = _scores(rows, weights)
        if len(advice):
            scores += advice[start:end]
        tags[start:end] = _viterbi(scores, transitions)
    return tags


@njit(cache=True, nogil=True)
def _reward(weights: Array, transitions: Array, rows: Array, path: Tags, rival: Tags, amount: float) -> None:
    """Move weight from the rival sequence of tags to `path`."""
    before = rival_before = EDGE
    for position in range(len(path)):
        tag, rival_tag = path[position], rival[position]
        if tag != rival_tag:
            for row in rows[position]:
                weights[row, tag] += amount
                weights[row, rival_tag] -= amount
        if tag != rival_tag or before != rival_before:
            transitions[before, tag] += amount
            transitions[rival_before, rival_tag] -= amount
        before, rival_before = tag, rival_tag
    transitions[before, EDGE] += amount
    transitions[rival_before, EDGE] -= amount


@njit(cache=True, nogil=True)
def _train(
    traits: Traits, capitals: Array, forms: Ints, bounds: Ints, tags: Tags, lessons: Array
) -> tuple[Array, Array]:
    np.random.seed(0)
    hidden = 1 << ROW_BITS
    weights, transitions = (
        np.zeros((hidden + 1, TAGS), np.float32),
        np.zeros((TAGS + 1, TAGS + 1), np.float32),
    )
    mean_weights, mean_transitions = weights.copy(), transitions.copy()
    for step, sentence in enumerate(lessons):
        start, end = bounds[sentence], bounds[sentence + 1]
        rows, truth = _feature_rows(traits, capitals, forms[start:end]), tags[start:end]
        cell = np.random.geometric(DROPOUT) - 1
        while cell < rows.size:
            rows.flat[cell] = hidden
            cell += np.random.geometric(DROPOUT)
        weights[hidden] = 0
        scores = _scores(rows, weights)
        for position, tag in enumerate(truth):
            scores[position, tag] -= MARGIN
        guess = _viterbi(scores, transitions)
        _reward(weights, transitions, rows, truth, guess, 1.0)
        # An update counts in the average for the share of the training that is still to come.
        _reward(mean_weights, mean_transitions, rows, truth, guess, 1 - step / len(lessons))
    return mean_weights[:hidden], mean_transitions
