import pytest
from django.urls import reverse

from termreview.review import decisions
from termreview.review.figures import Agreement
from termreview.review.models import Decision, Outcome, Verdict, Workbench
from termreview.review.selectors import accepted_pairs, outcomes_of
from tests.fixtures.reviewing import Desk, entries, judge, verdicts
from tests.fixtures.runs import store_pairs


def test_a_change_of_mind_replaces_ones_own_decision_and_both_stay_in_the_log(project, cast):
    judge(project, cast.reviewer, "moteur", "engine")
    judge(project, cast.reviewer, "Moteurs", "engines", Outcome.WRONG)
    assert accepted_pairs(project, "en") == []
    assert outcomes_of(project, ["moteur"]) == {("moteur", "en", "engine"): "wrong"}
    assert Decision.objects.count() == 2


@pytest.mark.parametrize("second", [Outcome.WRONG, Outcome.NOT_A_TERM, Outcome.FORBIDDEN, Outcome.ADMITTED])
def test_nobody_overwrites_another_person(project, cast, second):
    judge(project, cast.reviewer, "moteur", "engine")
    action = judge(project, cast.manager, "moteur", "engine", second)
    assert verdicts(project)["moteur → engine"] == Outcome.DISPUTED
    assert (accepted_pairs(project, "en"), entries(project)) == ([], [])
    decisions.undo(project=project, user=cast.manager, token=action.token)
    assert entries(project) == [["moteur", "engine"]]


def test_two_ways_of_saying_no_are_no_disagreement(project, cast):
    judge(project, cast.reviewer, "moteur", "bonnet", Outcome.WRONG)
    judge(project, cast.colleague, "moteur", outcome=Outcome.NOT_A_TERM)
    assert Outcome.DISPUTED not in verdicts(project).values()


def test_accepting_a_translation_takes_back_ones_own_not_a_term(project, cast):
    judge(project, cast.reviewer, "moteur", outcome=Outcome.NOT_A_TERM)
    judge(project, cast.reviewer, "moteur", "engine")
    assert verdicts(project) == {"moteur → engine": Outcome.PREFERRED}


def test_only_its_author_can_undo_an_action(project, cast):
    action = judge(project, cast.reviewer, "moteur", "engine")
    decisions.undo(project=project, user=cast.colleague, token=action.token)
    assert accepted_pairs(project, "en") == [("moteur", "engine")]


def test_a_manager_settles_once_and_a_reviewer_cannot(project, cast, client_of):
    decision = judge(project, cast.reviewer, "moteur", "engine").decisions.get()
    judge(project, cast.colleague, "moteur", outcome=Outcome.NOT_A_TERM)
    url, form = reverse("review:settle", args=[project.pk]), {"decision": decision.pk, "outcome": "admitted"}
    assert client_of("reviewer").post(url, form).status_code == 403
    client_of("manager").post(url, form)
    client_of("admin").post(url, form | {"outcome": "wrong"})
    assert verdicts(project) == {"moteur → engine": Outcome.ADMITTED}


def test_agreement_worked_out_in_full():
    # Half of all answers accept, so chance alone would agree half the time: (0.8 - 0.5) / (1 - 0.5).
    assert Agreement(neither=4, one=2, both=4).observed == pytest.approx(0.8)
    assert Agreement(neither=4, one=2, both=4).kappa == pytest.approx(0.6)
    assert Agreement(0, 0, 3).kappa is None
    assert Agreement(0, 0, 0).observed is None


def test_decisions_follow_their_text_when_a_release_changes_the_keys(project, cast, client_of):
    old = decisions.Judgement(
        source="ceinture de sécurité", language="en", target="seat belt", outcome="preferred", keys=("a", "b")
    )
    decisions.record(project=project, user=cast.reviewer, judgements=[old])
    Workbench.objects.update(keyed_by="0.0")
    run = store_pairs(project)
    assert Verdict.objects.get().source_key == run.candidates.first().source_key
    assert entries(project) == [["ceinture de sécurité", "seat belt"]]
    assert "ceinture de sécurité" not in Desk(client_of("reviewer"), project).sources
