import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from extraction.errors import InputError
from extraction.evaluation import Estimate, LinkScores, score_links


def test_alignment_error_rate_forgives_possible_links():
    # Four proposed, three sure; two proposals are sure and a third is possible: 1 - (2 + 3) / (4 + 3).
    scores = score_links(["0-0 1-2 2-2", [(0, 0)]], ["0-0 1-1 1p2", "0-0"])
    assert (scores.precision, scores.recall, scores.error_rate) == pytest.approx((75, 200 / 3, 200 / 7))


def test_no_links_have_no_error_rate():
    assert score_links([""], [""]) == LinkScores(None, None, None)


@pytest.mark.parametrize(("found", "cause"), [(["0-0", "1-1"], "for 2 sentences"), (["0:0"], "“0:0”")])
def test_links_that_do_not_fit_are_refused(found, cause):
    with pytest.raises(InputError, match=cause):
        score_links(found, ["0-0"])


def test_36_of_100_is_between_27_and_46():
    assert Estimate(36, 100).interval == pytest.approx((27.27, 45.76), abs=0.01)


def test_nothing_judged_has_no_estimate():
    assert (Estimate(0, 0).precision, Estimate(0, 0).interval) == (None, None)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 100), st.integers(1, 100))
def test_the_interval_is_wilsons(right, judged):
    right = min(right, judged)
    low, high = binomtest(right, judged).proportion_ci(method="wilson")
    assert Estimate(right, judged).interval == pytest.approx((100 * low, 100 * high), abs=1e-4)
