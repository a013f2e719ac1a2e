from math import log, log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.terms.measures import association, c_values, log_likelihood, vintar_weight


def test_log_likelihood_follows_rayson_and_garside():
    ours, general = 1000 * 30 / 10_000, 9000 * 30 / 10_000
    expected = 2 * (20 * log(20 / ours) + 10 * log(10 / general))
    assert log_likelihood([20], 1000, [10], 9000) == pytest.approx([expected])


def test_log_likelihood_is_signed_and_takes_words_that_one_corpus_lacks():
    underused, even, new = log_likelihood([1, 10, 1], 1000, [500, 90, 0], 9000)
    assert underused < 0
    assert (even, new) == pytest.approx((0, 2 * log(10)))


def test_association_of_events_that_always_or_never_meet():
    assert association([5, 0], [5, 5], [5, 5], 10) == pytest.approx([20 * log(2), -20 * log(2)])


@settings(derandomize=True)
@given(st.lists(st.integers(0, 50), min_size=4, max_size=4).filter(any))
def test_association_is_symmetric_and_has_the_sign_of_the_odds_ratio(table):
    both, first_only, second_only, neither = table
    value = association(both, both + first_only, both + second_only, sum(table))
    assert value == pytest.approx(association(both, both + second_only, both + first_only, sum(table)))
    assert value * (both * neither - first_only * second_only) >= 0


def test_a_phrase_seen_only_inside_a_longer_one_has_no_c_value():
    terms = [("axes", "de", "piston", "huilés"), ("piston", "huilés")]
    assert list(c_values(terms, [3, 3])) == [6, 0]


def test_c_value_subtracts_the_mean_of_the_containing_terms():
    terms = [("seat", "belt"), ("front", "seat", "belt"), ("seat", "belt", "buckle"), ("belt",)]
    assert c_values(terms, [10, 4, 2, 20]) == pytest.approx([7, 4 * log2(3), 2 * log2(3), 0])
    assert c_values(terms, [10, 4, 2, 20], modified=True)[3] == pytest.approx(20 - 16 / 3)


def test_vintar_weight_squares_frequency_and_averages_over_the_words():
    assert vintar_weight([3], [5.0], [2]) == pytest.approx([22.5])
