import json
import random

import pytest
from django.urls import reverse

from termreview.review.models import Decision
from tests.fixtures.runs import store_pairs


def draw(client, run, population="shortlist"):
    url = reverse("gold:draw_spot_check", args=[run.project_id])
    return client.post(url, {"run": run.pk, "from": population}, follow=True)


def judge(client, check, **fields):
    return client.post(reverse("gold:judge", args=[check.project_id, check.pk]), fields, follow=True)


@pytest.fixture
def check(client_of, run):
    return draw(client_of("reviewer"), run).context["check"]


@pytest.mark.parametrize(("population", "size"), [("shortlist", 120), ("all", 300)])
def test_a_hundred_are_drawn_and_the_seed_draws_them_again(client_of, project, population, size):
    run = store_pairs(project, [(f"pièce {n}", f"part {n}") for n in range(300)], shortlist=120)
    check = draw(client_of("reviewer"), run, population).context["check"]
    assert [item.rank for item in check.items.all()] == random.Random(check.seed).sample(range(size), 100)
    assert all(item.source == f"pièce {item.rank}" for item in check.items.all())


def test_judging_gives_precision_with_an_interval_and_no_decision(client_of, check):
    client = client_of("reviewer")
    for item in check.items.all():
        page = judge(
            client, check, item=item.pk, **{"wrong" if item.target in ("disc", "bonnet") else "right": ""}
        )
    assert "40.9% to 92.9%" in page.text
    figures = json.loads(client.get(check.get_absolute_url(), {"format": "json"}).getvalue())
    assert [figures[kind]["precision"] for kind in ("all", "single_word", "multi_word")] == [75, 33.33, 100]
    assert figures["signature"]["method"] == "auto"
    assert not Decision.objects.exists()


def test_a_judgement_is_never_overwritten_and_only_its_judge_or_a_manager_reopens_it(client_of, check):
    item = check.items.first()
    judge(client_of("reviewer"), check, item=item.pk, right="")
    assert "already been judged" in judge(client_of("colleague"), check, item=item.pk, wrong="").text
    assert judge(client_of("colleague"), check, reopen=item.pk).status_code == 403
    item.refresh_from_db()
    assert item.right is True
    assert judge(client_of("reviewer"), check, reopen=item.pk).context["item"] == item


def test_the_list_of_checks_shows_the_estimate_so_far(client_of, check):
    client, url = client_of("reviewer"), reverse("gold:spot_checks", args=[check.project_id])
    assert "undefined" in client.get(url).text
    judge(client, check, item=check.items.first().pk, right="")
    assert "20.7% to 100.0%" in client.get(url).text


def test_judgements_outlive_their_run(client_of, check, run):
    judge(client_of("reviewer"), check, item=check.items.first().pk, right="")
    run.delete()
    assert "1 of 8 judged" in client_of("reviewer").get(check.get_absolute_url()).text


def test_an_empty_shortlist_is_said_to_be_so(client_of, project):
    assert "no candidates to draw from" in draw(client_of("reviewer"), store_pairs(project, shortlist=0)).text
