import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate import AlignedSent, IBMModel1

from extraction.comparable.topics.model import Bag
from extraction.comparable.topics.model1 import ITERATIONS, model1, translation_probabilities

# NLTK counts a repeated word once on the generated side, so the comparison is on distinct words.
sentences = st.lists(st.integers(0, 7), min_size=1, max_size=5, unique=True)


def bag(documents):
    return Bag(
        np.array([number for number, words in enumerate(documents) for _ in words], np.int32),
        np.array([word for words in documents for word in words], np.int32),
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=8))
def test_agrees_with_nltk_in_both_directions(pairs):
    forward = IBMModel1([AlignedSent(target, source) for source, target in pairs], ITERATIONS)
    backward = IBMModel1([AlignedSent(source, target) for source, target in pairs], ITERATIONS)

    rows = list(zip(*model1(*map(bag, zip(*pairs, strict=True))), strict=True))

    assert {row[:2] for row in rows} == {(s, t) for source, target in pairs for s in source for t in target}
    for source, target, there, back in rows:
        assert there == pytest.approx(forward.translation_table[target][source], abs=1e-9)
        assert back == pytest.approx(backward.translation_table[source][target], abs=1e-9)


def test_repeated_words_count_each_time():
    _, _, forward, _ = model1(bag([[0]]), bag([[0, 0, 0, 1]]))
    assert forward == pytest.approx([0.75, 0.25])


def test_a_word_shares_its_translations_out_by_topic():
    # Source word 0 meets target 0 three times in topic 0, and target 1 once in topic 1.
    bags = [bag([[0], [0], [0], [0]]), bag([[0], [0], [0], [1]])]
    topics = [np.array([0, 0, 0, 1])] * 2
    table = translation_probabilities(bags, topics).toarray()
    assert table[0] == pytest.approx([(0.75 + 1) / 2, (0.25 + 1) / 2])


def test_words_of_different_topics_are_never_paired():
    assert translation_probabilities([bag([[0]]), bag([[0]])], [np.array([0]), np.array([1])]).nnz == 0
