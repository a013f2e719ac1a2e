import pytest
from django.urls import reverse

from termreview.jobs.models import State
from termreview.review.decisions import Judgement, record
from termreview.review.models import Outcome
from termreview.runs.data import RunData
from termreview.runs.models import Candidate
from tests.fixtures.runs import PAIRS, store_pairs
from tests.fixtures.uploads import memory, upload

pytestmark = pytest.mark.usefixtures("inline_tasks", "no_encoder")


@pytest.fixture
def manager(project, client_of):
    client = client_of("manager")
    upload(client, project, memory(stop=150))
    return client


def post(client, name, /, *ids, **fields):
    return client.post(reverse(f"runs:{name}", args=ids), fields, follow=True)


def test_extraction_stores_ranked_candidates_with_contexts_and_what_helped_it(project, manager, cast):
    known = Judgement(source="capot", language="en", target="bonnet", outcome=Outcome.PREFERRED)
    record(project=project, user=cast.reviewer, judgements=[known])
    post(manager, "extract", project.pk)
    run = project.runs.current().get()
    data = RunData(run)
    assert (run.segment_count, run.candidate_count) == (150, run.candidates.count())
    assert data.table()["source"].tolist() == [candidate.source for candidate in run.candidates.all()]
    context = data.contexts(run.candidates.get(source="liquide de frein", target="brake fluid").rank)[0]
    assert (context.source.term.lower(), context.target.term.lower()) == ("liquide de frein", "brake fluid")
    assert data.known_pairs() == [("capot", "bonnet")]
    assert run.evidence


def test_only_new_text_calls_for_a_new_run(project, manager):
    post(manager, "extract", project.pk)
    post(manager, "extract", project.pk)
    assert project.runs.count() == 1
    upload(manager, project, memory(start=150, stop=170))
    assert "There is new text" in manager.get(project.get_absolute_url()).text
    post(manager, "extract", project.pk)
    assert list(project.runs.values_list("segment_count", "is_current")) == [(170, True), (150, False)]


def test_methods_that_fit_the_text_are_offered_with_their_cost(project, manager):
    page = manager.get(reverse("runs:list", args=[project.pk]))
    assert {"auto", "texsis", "luiz", "statistical"} == set(page.context["form"].settings)
    assert "With auto, this takes under a minute" in page.text


def test_a_chosen_method_is_run_and_recorded(project, manager):
    defaults = manager.get(reverse("runs:list", args=[project.pk])).context["form"].settings["statistical"]
    fields = {field.html_name: field.initial for field in defaults}
    post(manager, "list", project.pk, materials="parallel:en", method="statistical", **fields)
    run = project.runs.current().get()
    assert (run.method, run.settings) == ("statistical", defaults.method.settle({}))


@pytest.mark.parametrize(
    "fields",
    [
        {"method": "auto"},
        {"method": "topic", "materials": "parallel:en"},
        {"method": "texsis", "materials": "parallel:en"},
    ],
)
def test_no_run_starts_without_a_text_a_fitting_method_and_its_settings(project, manager, fields):
    assert post(manager, "list", project.pk, **fields).context["form"].errors
    assert not project.runs.exists()


def test_a_failure_shows_its_reason_and_can_be_retried(project, manager, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMREVIEW_ENCODER", str(tmp_path))
    assert "has no config.json" in post(manager, "extract", project.pk).text
    monkeypatch.setenv("TERMREVIEW_ENCODER", "off")
    post(manager, "retry", project.pk, project.runs.get().pk)
    assert (project.runs.get().state, project.runs.get().error) == (State.DONE, "")


def test_an_earlier_run_can_be_reviewed_again_and_a_later_one_deleted(project, client_of):
    earlier, later = store_pairs(project), store_pairs(project, PAIRS[:3])
    post(client_of("manager"), "review", project.pk, earlier.pk)
    post(client_of("manager"), "delete", project.pk, later.pk)
    assert list(project.runs.current()) == [earlier]
    assert (Candidate.objects.count(), later.folder.exists()) == (len(PAIRS), False)


def test_a_language_never_lacks_a_run_under_review_while_it_has_one(project, client_of):
    manager, earlier, later = client_of("manager"), store_pairs(project), store_pairs(project)
    post(manager, "delete", project.pk, later.pk)
    assert list(project.runs.current()) == [earlier]
    for targets, current in ((["nl"], []), (["nl", "en"], [earlier])):
        post(manager, "settings", project.pk, name="Brakes", target_languages=targets)
        assert list(project.runs.current()) == current
