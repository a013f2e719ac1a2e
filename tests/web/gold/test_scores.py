import json
import shutil

import pytest
from django.urls import reverse

from extraction.evaluation import Counts
from termreview.gold.models import Evaluation
from termreview.runs import hooks
from termreview.runs.data import RunData
from tests.fixtures.gold import store_gold_pairs
from tests.fixtures.reviewing import judge
from tests.fixtures.runs import PAIRS, store_pairs


@pytest.fixture
def get(client_of, project):
    client = client_of("viewer")
    return lambda name="evaluation", **query: client.get(reverse(f"gold:{name}", args=[project.pk]), query)


def test_the_page_and_the_overview_show_precision_recall_and_f1(get, run, gold_set):
    page = get()
    assert page.context["scores"].counts == Counts(6, 8, 9)
    assert all(figure in page.text for figure in ("75.0%", "66.7%", "70.6%"))
    assert all(figure in get("summary").text for figure in ("75%", "67%", "71%"))


@pytest.mark.parametrize(
    ("query", "counts"),
    [
        ({"cutoff": 3}, Counts(3, 3, 9)),
        ({"cutoff": 99999}, Counts(7, 10, 9)),
        ({"matching": "exact"}, Counts(5, 8, 9)),
        (
            {"cutoff": "-1", "matching": "?", "gold": "x", "list": "run-0", "language": "de", "page": "z"},
            Counts(6, 8, 9),
        ),
    ],
)
def test_the_address_chooses_the_cutoff_and_matching(get, run, gold_set, query, counts):
    assert get(**query).context["scores"].counts == counts


def test_the_page_opens_on_the_language_that_has_gold(get, project, run, gold_set):
    project.target_languages = ["nl", "en"]
    project.save()
    assert get().context["choices"].language == "en"
    assert get(language="nl").context["choices"].language == "nl"


def test_each_page_says_what_is_lacking(get, project):
    assert "Nothing to score yet" in get().text
    store_pairs(project)
    assert "No gold set yet" in get().text
    assert "No gold set yet" in get("side_by_side").text
    assert get("figures").status_code == 302


def test_a_set_with_its_languages_swapped_is_pointed_out(get, project, run):
    store_gold_pairs(project, [("brake pad", "plaquette de frein")])
    assert "languages mixed up" in get().text
    assert "Nothing in this set can be scored" in get("summary").text


def test_mistakes_come_with_reasons_and_contexts(get, run, gold_set):
    rows = get().context["findings"].rows
    assert [(row.source, row.reason) for row in rows] == [
        ("année", "Below the cut-off"),
        ("disque", "Wrong translation"),
        ("peinture", "No candidate"),
    ]
    assert rows[1].rivals == [["disc", False]]
    assert (rows[2].contexts[0].source.term, rows[2].contexts[0].target.term) == ("peinture", "paintwork")
    assert [row.target for row in get(show="wrong").context["findings"].rows] == ["safety belt", "disc"]
    assert [row.source for row in get(show="absent").context["findings"].rows] == ["vilebrequin"]
    assert [row.source for row in get(reason="no_candidate").context["findings"].rows] == ["peinture"]


def test_a_partial_set_shows_no_precision_and_no_wrong_pairs(get, project, run):
    store_gold_pairs(project, exhaustive=False)
    page = get()
    assert 'id="precision"><span class="undefined">' in page.text
    assert 'id="accuracy">87.5%' in page.text
    assert [tab.value for tab in page.context["findings"].kinds] == ["missed", "absent"]


def test_gold_is_never_given_to_a_run_and_what_was_given_is_not_scored(get, project, cast, run, gold_set):
    judge(project, cast.reviewer, "moteur", "engine")
    known = hooks.known_pairs(project, "en")
    assert known == [("moteur", "engine")]
    helped = store_pairs(project, current=False)
    (RunData(helped).folder / "known-pairs.json").write_text(json.dumps(known))
    page = get(list=f"run-{helped.pk}", show="helped")
    assert page.context["scores"].counts == Counts(5, 7, 8)
    assert [row.source for row in page.context["findings"].rows] == ["moteur"]
    assert "not all scored on the same gold entries" in get("side_by_side").text


def test_the_glossary_is_scored_afresh_after_each_decision(get, project, cast, run, gold_set):
    assert get(list="glossary").context["scores"].precision is None
    judge(project, cast.reviewer, "moteur", "engine")
    judge(project, cast.reviewer, "disque", "disc")
    scores = get(list="glossary").context["scores"]
    assert (scores.counts, scores.average_precision) == (Counts(1, 2, 9), None)


def test_runs_stand_side_by_side(get, project, run, gold_set):
    store_pairs(project, PAIRS[:2], method="luiz", current=False)
    rows = get("side_by_side").context["rows"]
    assert [row.evaluation.summary["f1"] for row in rows] == [70.59, 36.36, 0]


def test_one_language_alone(get, project):
    project.target_languages = []
    project.save()
    store_pairs(project, [("moteur", ""), ("année", "")], target="")
    store_gold_pairs(project, [("moteurs", ""), ("capot", "")], target="")
    page = get()
    assert page.context["scores"].counts == Counts(1, 2, 2)
    assert page.context["findings"].rows[0].contexts[0].target is None


def test_in_comparable_text_a_pair_need_not_share_a_segment(get, project):
    store_pairs(project, kind="comparable")
    store_gold_pairs(project, [("peinture", "engine")])
    assert get().context["scores"].counts.expected == 1


def test_the_download_has_the_figures_and_their_signature(get, project, gold_set):
    store_pairs(project, method="texsis", settings={"alignment": "chunk"})
    figures = json.loads(get("figures", cutoff=3, matching="exact").getvalue())
    assert (figures["precision"], figures["gold_not_in_corpus"]) == (66.67, 1)
    signature = figures["signature"]
    assert (signature["method"], signature["settings"]) == ("texsis", {"alignment": "chunk"})
    assert (signature["gold"]["name"], signature["matching"], signature["cutoff"]) == (
        "Reference",
        "exact",
        3,
    )
    assert signature["version"]
    assert b"\r\nf1,70.59\r\n" in get("figures", format="csv").getvalue()


def test_figures_are_prepared_when_a_run_finishes_and_only_once(get, project, gold_set):
    store_pairs(project)
    assert Evaluation.objects.get().is_done
    get(cutoff=2)
    assert Evaluation.objects.get().attempt == 0


def test_figures_lost_from_disk_are_made_again(get, run, gold_set):
    shutil.rmtree(get().context["evaluation"].folder)
    assert get().context["scores"].counts == Counts(6, 8, 9)


def test_a_failure_is_shown_and_can_be_retried(get, client_of, project, run, gold_set):
    folder = RunData(run).folder
    away = folder.rename(folder.with_name("away"))
    page = get()
    assert "could not be brought up to date" in page.text
    away.rename(folder)
    retry = reverse("gold:retry", args=[project.pk, page.context["evaluation"].pk])
    assert "70.6%" in client_of("reviewer").post(retry, follow=True).text


def test_markup_in_gold_shows_as_text(get, project, run):
    store_gold_pairs(project, [("<b>x</b>", '"><i>')], name="<u>set</u>")
    page = get(show="absent").text
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>"))
