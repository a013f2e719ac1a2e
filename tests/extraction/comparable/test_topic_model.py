from collections import Counter
from itertools import product

import numpy as np
import pytest

from extraction.comparable.topics.model import Bag, TopicModel, log_likelihood

TOPICS, WORDS_PER_TOPIC = 8, 12


def planted(seed, documents=120, length=150):
    """Document d draws from topics d and d // 8 (mod 8); a word's topic is its number // 12."""
    random = np.random.default_rng(seed)
    owners = np.repeat(np.arange(documents), length)
    topics = np.where(random.random(len(owners)) < 0.6, owners, owners // TOPICS) % TOPICS
    words = topics * WORDS_PER_TOPIC + random.integers(WORDS_PER_TOPIC, size=len(owners))
    return Bag(owners.astype(np.int32), words.astype(np.int32))


def test_recovers_planted_topics_under_the_same_numbers_in_both_languages():
    bags = [planted(1), planted(2)]
    model = TopicModel(bags, TOPICS)
    model.sample(100)

    namings = []
    for bag, found in zip(bags, model.topics(), strict=True):
        table = np.zeros((TOPICS, TOPICS))
        np.add.at(table, (bag.words // WORDS_PER_TOPIC, found), 1)
        assert table.max(axis=1).sum() / table.sum() > 0.95
        namings.append(table.argmax(axis=1).tolist())
    assert namings[0] == namings[1]
    assert sorted(namings[0]) == list(range(TOPICS))


def test_visits_each_state_as_often_as_the_exact_posterior_says():
    # One document, so that no two cells of a diagonal hold tokens and the chain is exactly Gibbs's.
    bags = [Bag(np.zeros(3, np.int32), np.array([0, 0, 1], np.int32))]
    states = list(product(range(3), repeat=3))
    exact = np.exp([3 * log_likelihood(bags, [np.array(state)], 3) for state in states])

    def shape(state):
        return state[0] == state[1], state[2] in state[:2]

    expected, seen = Counter(), Counter()
    for state, chance in zip(states, exact / exact.sum(), strict=True):
        expected[shape(state)] += chance
    model = TopicModel(bags, 3)
    for _ in range(1500):
        model.sample(1, cores=1)
        seen[shape(model.topics()[0].tolist())] += 1 / 1500
    for kind, chance in expected.items():
        assert seen[kind] == pytest.approx(chance, abs=0.015)


def test_the_chain_depends_on_the_seed_alone():
    def run(seed, cores, *stretches):
        model = TopicModel([planted(1, 40), planted(2, 40)], 20, seed)
        for sweeps in stretches:
            model.sample(sweeps, cores=cores)
        return np.concatenate(model.topics()).tolist()

    assert run(0, 1, 6) == run(0, 3, 6) == run(0, 2, 2, 4)
    assert run(0, 1, 6) != run(1, 1, 6)


def test_log_likelihood_of_a_case_worked_by_hand():
    bag = Bag(np.array([0, 0]), np.array([0, 1]))
    topics_chance = 25 / 50 * 26 / 51
    words_chance = 0.01 / 0.02 * 0.01 / 1.02
    assert log_likelihood([bag], [np.array([1, 1])], 2) == pytest.approx(
        np.log(topics_chance * words_chance) / 2
    )
