from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from extraction.corpus import ParallelCorpus, Side
from termreview.review.figures import Agreement, agreement, progress
from termreview.review.models import Claim, Decision, Outcome, Ranking
from termreview.review.selectors import accepted_pairs
from termreview.review.tasks import rerank
from termreview.runs.storing import store_run
from tests.fixtures.reviewing import Desk, entries, judge, key_of, verdicts
from tests.fixtures.runs import PAIRS, SEGMENTS, extraction_of, store_pairs

TERMS = list(dict.fromkeys(source for source, _ in PAIRS))


@pytest.fixture
def desk(client_of, project, run):
    return Desk(client_of("reviewer"), project)


def test_each_source_term_comes_up_once_with_all_its_translations(desk):
    assert [text for _, text in desk.translations] == ["seat belt", "safety belt"]
    assert desk.accept_all() == TERMS
    assert "Every candidate has been judged" in desk.reply["finished"]


def test_a_save_that_is_sent_twice_is_stored_once_and_stays_undone(desk, project):
    entry = desk.accept()
    desk.sync(entry)
    assert Decision.objects.count() == 2
    desk.sync({"token": entry["token"], "kind": "undo"}, entry)
    assert verdicts(project) == {}


def test_a_correction_replaces_the_pair_and_keeps_its_context(desk, project):
    desk.accept(source="ceinture", target=" lap\u00a0belt\x07")
    assert accepted_pairs(project, "en") == [("ceinture", "lap belt")]
    assert project.concepts.get().terms.get(language="en").context == SEGMENTS[0][1]
    assert TERMS[0] not in desk.accept_all()


def test_a_correction_of_spelling_alone_is_accepted(desk, project):
    desk.accept(target="Seatbelt")
    assert entries(project) == [[TERMS[0], "Seatbelt"]]


@pytest.mark.parametrize("fields", [{"target": " "}, {"source": "x" * 501}])
def test_a_bad_entry_is_reported_and_its_card_comes_back(desk, project, fields):
    desk.accept(**fields)
    assert "was not saved" in desk.reply["notices"][0]
    assert TERMS[0] in desk.sources


def test_decisions_are_not_stored_under_whoever_signed_in_next(desk):
    message = {"owner": "0", "entries": [], "holding": []}
    assert desk.client.post(desk.url, message, content_type="application/json").status_code == 403


def test_reviewers_get_different_cards_until_a_claim_lapses(desk, client_of, project):
    assert Desk(client_of("colleague"), project).sources == TERMS[3:6]
    assert Desk(client_of("reviewer"), project).sources == TERMS[:3]
    Claim.objects.update(expires_at=timezone.now())
    assert Desk(client_of("manager"), project).sources == TERMS[:3]
    desk.sync()
    assert desk.sources == TERMS[3:6]


def test_reviewers_who_race_never_share_a_card(inline_tasks, client_of, project):
    pairs = [(f"terme {number}", f"term {number}") for number in range(40)]
    store_pairs(project, pairs)

    def work(client):
        with closing(connection):
            return Desk(client, project).accept_all()

    with ThreadPoolExecutor(4) as pool:
        shares = list(
            pool.map(work, [client_of(name) for name in ("admin", "manager", "reviewer", "colleague")])
        )
    assert sorted(chain(*shares)) == sorted(source for source, _ in pairs)
    assert len(entries(project)) == len(pairs)


def test_a_skipped_card_goes_to_others_and_can_be_brought_back(desk, client_of, project):
    desk.send("skip")
    assert desk.accept_all() == TERMS[1:]
    assert "Bring back 1 skipped card" in desk.reply["finished"]
    assert Desk(client_of("colleague"), project).sources == TERMS[:1]
    Claim.objects.all().delete()
    desk.client.post(reverse("review:bring_back", args=[project.pk]))
    desk.sync()
    assert desk.sources == TERMS[:1]


def test_not_a_term_holds_for_every_language_and_a_wrong_translation_for_one(desk, cast, project):
    store_pairs(project, [(TERMS[0], "gordel"), ("capot", "bonnet")], target="nl")
    desk.send("not_a_term")
    judge(project, cast.reviewer, "capot", "bonnet", Outcome.WRONG)
    assert Desk(desk.client, project, "nl").sources == ["capot"]


def test_after_a_new_run_only_what_is_new_is_queued(desk, project):
    desk.accept_all()
    store_pairs(project, [*PAIRS, ("peinture", "paintwork"), ("moteur", "motor")])
    desk.sync()
    assert desk.sources == ["peinture", "moteur"]
    assert "data-has-preferred" in desk.hand[1]
    assert len(accepted_pairs(project, "en")) == len(TERMS)


def test_an_answer_outlives_the_run_that_it_was_given_on(desk, project):
    store_pairs(project, [("peinture", "paintwork")])
    desk.accept()
    assert accepted_pairs(project, "en") == [PAIRS[0]]


def test_a_blind_share_is_judged_by_two_people_and_no_third(desk, client_of, project):
    client_of("manager").post(reverse("review:blind_share", args=[project.pk]), {"blind_share": 100})
    assert desk.accept_all() == TERMS
    second = Desk(client_of("colleague"), project)
    assert "Already decided" not in second.hand[0]
    second.send("not_a_term")
    assert "differently" in second.reply["notices"][0]
    assert second.accept_all() == TERMS[1:]
    assert Desk(client_of("manager"), project).hand == []
    assert agreement(project) == Agreement(neither=2, one=1, both=7)


def test_a_blind_answer_is_hidden_on_every_page_until_the_second(desk, client_of, project):
    client_of("manager").post(reverse("review:blind_share", args=[project.pk]), {"blind_share": 100})
    key = key_of(desk.hand[0])
    desk.accept(target="brake lining")

    def sees(name):
        def page(view, **query):
            return client_of(name).get(reverse(view, args=[project.pk]), query)

        return {
            any(row.outcome for row in page("review:table").context["rows"]),
            bool(page("review:table", status="rejected").context["rows"]),
            len(page("review:table", status="open").context["rows"]) < len(PAIRS),
            "brake lining" in page("review:term", key=key).text,
            "brake lining" in page("glossary:list").text,
        }

    assert sees("reviewer") == sees("viewer") == {True}
    assert sees("colleague") == sees("manager") == {False}
    Claim.objects.all().delete()
    second = Desk(client_of("colleague"), project)
    assert second.accept()["key"] == key
    assert sees("colleague") == sees("manager") == {True}


def test_the_queue_learns_in_the_background_and_leaves_the_hand_alone(inline_tasks, client_of, project, cast):
    pairs = [(f"terme {number}", f"term {number}") for number in range(300)]
    liked = {source: number % 3 == 0 for number, (source, _) in enumerate(pairs)}
    meanings = np.array([[10 if wanted else -10] for wanted in liked.values()], np.float16)
    extraction = replace(extraction_of(pairs, []), features=meanings)
    run = store_run(project, ParallelCorpus(Side("fr", []), Side("en", [])), extraction, target_language="en")
    desk, shown = Desk(client_of("reviewer"), project), []
    for _ in range(40):
        shown.append(liked[desk.sources[0]])
        following = desk.sources[1:]
        desk.accept() if shown[-1] else desk.send("not_a_term")
        assert desk.sources[:2] == following
    assert sum(shown) > 30
    assert progress(run).recent_rate == sum(shown) / 40


def test_terms_accepted_in_one_language_come_first_in_the_next(desk, project, cast):
    dutch = store_pairs(project, target="nl")
    judge(project, cast.reviewer, "disque", "disc")
    rerank(dutch.pk)
    assert "disque" in Desk(desk.client, project, "nl").sources


def test_the_estimate_falls_as_terms_are_judged(desk, run):
    rerank(run.pk)
    assert Ranking.objects.get().good_terms_left == pytest.approx(48 / 11, abs=0.01)
    desk.accept_all()
    rerank(run.pk)
    assert (progress(run).good_terms_left, progress(run).done) == (0, 1)


def test_one_language_is_reviewed_too(client_of, project):
    project.target_languages = []
    project.save()
    store_pairs(project, [("moteur", ""), ("année", ""), ("frein", "")], target="")
    desk = Desk(client_of("reviewer"), project, "")
    desk.accept()
    desk.send("not_a_term")
    desk.accept(source="frein de stationnement")
    assert entries(project) == [["frein de stationnement"], ["moteur"]]
    assert desk.hand == []
