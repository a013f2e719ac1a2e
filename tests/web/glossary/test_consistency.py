import pytest
from django.urls import reverse

from termreview.review.models import Outcome
from tests.fixtures.reviewing import judge
from tests.fixtures.runs import SEGMENTS, store_pairs


@pytest.fixture
def report(inline_tasks, client_of, project):
    client = client_of("reviewer")

    def findings(kind):
        client.post(reverse("glossary:check", args=[project.pk]))
        page = client.get(reverse("glossary:consistency", args=[project.pk]), {"kind": kind})
        return {
            finding.source: {usage.translation: usage.count for usage in finding.usages}
            for finding, _ in page.context["findings"]
        }

    return findings


def test_several_translations_are_found_before_any_review(report, run):
    assert report("several") == {"ceinture de sécurité": {"seat belt": 2, "safety belt": 1}}
    assert report("contradicted") == report("unused") == {}


def test_the_memory_is_held_to_the_glossary(report, run, project, cast, client_of):
    for pair in [
        ("ceinture de sécurité", "seatbelts"),
        ("capot", "hood"),
        ("pneu", "tyre"),
        ("peinture", "paint job"),
    ]:
        judge(project, cast.reviewer, *pair)
    judge(project, cast.reviewer, "disque", "disc", Outcome.FORBIDDEN)
    assert report("contradicted") == {
        "disque": {"disc": 2},
        "capot": {"bonnet": 1},
        "ceinture de sécurité": {"seatbelts": 2, "safety belt": 1},
        "peinture": {"": 1},
    }
    assert list(report("unused")) == ["pneu"]
    file = client_of("viewer").get(reverse("glossary:consistency_download", args=[project.pk]))
    assert SEGMENTS[2][1] in file.getvalue().decode()


def test_a_word_inside_a_longer_term_is_not_held_to_its_own_entry(report, project, cast):
    store_pairs(
        project, [("frein de stationnement", "handbrake")], [("Le frein de stationnement.", "The handbrake.")]
    )
    judge(project, cast.reviewer, "frein", "brake")
    assert report("contradicted") == report("unused") == {}


def test_a_translation_inside_a_compound_counts(report, project, cast):
    store_pairs(
        project, [("frein", "rem")], [("Le frein chaud.", "De schijfrem."), ("Le frein.", "Het ding.")], "nl"
    )
    judge(project, cast.reviewer, "frein", "rem", language="nl")
    assert report("contradicted") == {"frein": {"rem": 1, "": 1}}


def test_one_language_has_only_unused_entries(report, project, cast):
    store_pairs(project, [("moteur", "")], target="")
    for term in ("moteurs", "pneu"):
        judge(project, cast.reviewer, term, language="")
    assert report("several") == {"pneu": {}}
