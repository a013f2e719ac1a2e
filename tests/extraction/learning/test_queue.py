from itertools import islice

import numpy as np
import pytest

from extraction.learning.queue import Answers, Queue
from extraction.learning.simulation import simulate


def featureless(scores, sources):
    return Queue.of(scores, sources, np.zeros((len(scores), 0), np.float16))


def planted(size=2000):
    """A reviewer who wants the terms with a high first feature, of which the score knows nothing."""
    features = np.random.default_rng(0).normal(size=(size, 8)).astype(np.float16)
    queue = Queue.of(np.linspace(0.5, 0.2, size), [str(n) for n in range(size)], 3 * features)
    return queue, features[:, 0] > 0.5


@pytest.mark.parametrize("scores", [[0.9, 0.8, 0.8, 0.1], [310.0, 12.0, 12.0, -4.0], [1.0, 1.0, 1.0, 0.0]])
def test_without_answers_terms_come_in_the_methods_order(scores):
    assert featureless(scores, list("baba")).forecast(Answers.none(4)).upcoming.tolist() == [0, 1]


def test_a_term_comes_back_for_a_translation_that_is_still_open():
    answers = Answers.none(4)
    answers.rejected[0] = True
    assert featureless([0.9, 0.8, 0.7, 0.1], list("abac")).forecast(answers).upcoming.tolist() == [1, 2, 3]


def test_good_terms_left_counts_each_term_once():
    forecast = featureless([0.9, 0.5, 0.4], list("aba")).forecast(Answers.none(3))
    assert forecast.good_terms_left == pytest.approx(1.4, abs=0.01)


def test_a_strict_reviewer_lowers_the_estimate_however_sure_the_method_was():
    queue = featureless([1.0] * 300, [str(n) for n in range(300)])
    answers = Answers.none(300)
    answers.rejected[:200] = True
    assert queue.forecast(answers).good_terms_left < 10


def test_the_queue_finds_what_the_reviewer_likes():
    queue, good = planted()
    assert good[:300].mean() < 0.4
    assert good[list(islice(simulate(queue, good), 300))].mean() > 0.7


def test_the_queue_finds_a_taste_that_no_single_direction_has():
    features = np.random.default_rng(0).normal(size=(2000, 4)).astype(np.float16)
    good = features[:, 0] * features[:, 1] > 0
    queue = Queue.of(np.full(2000, 0.5), [str(n) for n in range(2000)], features)
    answers = Answers.none(2000)
    answers.accepted[:200], answers.rejected[:200] = good[:200], ~good[:200]
    assert good[queue.forecast(answers).upcoming[:500]].mean() > 0.9


def test_a_termbase_shapes_the_order_without_inflating_the_estimate():
    queue, good = planted()
    answers = Answers.none(len(good))
    before = queue.forecast(answers)
    answers.imported[np.flatnonzero(good)[::4]] = True
    after = queue.forecast(answers)
    assert good[after.upcoming[:100]].mean() > 0.9
    assert after.good_terms_left < before.good_terms_left


def test_a_term_accepted_in_another_language_comes_sooner():
    answers = Answers.none(3)
    answers.known_term[2] = True
    assert featureless([0.6, 0.5, 0.4], list("abc")).forecast(answers).upcoming.tolist() == [2, 0, 1]


def test_work_done_in_another_language_does_not_inflate_the_estimate():
    queue = featureless(np.full(1000, 0.1), [str(n) for n in range(1000)])
    answers = Answers.none(1000)
    answers.known_term[:45] = answers.rejected[45:100] = True  # The share that the method expects of them.
    assert queue.forecast(answers).good_terms_left < 250


def test_the_order_owes_nothing_to_answers_not_yet_given():
    queue, good = planted()
    shown = list(islice(simulate(queue, good), 50))
    otherwise = ~good
    otherwise[shown] = good[shown]
    assert list(islice(simulate(queue, otherwise), len(shown))) == shown


def test_every_term_is_shown_once():
    queue = featureless(np.linspace(0.9, 0.1, 40), [str(n % 17) for n in range(40)])
    assert sorted(simulate(queue, np.arange(40) % 3 == 0)) == list(range(17))


def test_an_empty_queue_ends_at_once():
    assert list(simulate(featureless([], []), np.zeros(0, bool))) == []
