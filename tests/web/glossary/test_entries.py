import pytest
from django.urls import reverse

from termreview.glossary.selectors import exported_concepts, glossary_pairs
from termreview.review.decisions import Judgement, record, undo
from termreview.review.models import Outcome
from termreview.runs.hooks import known_pairs
from tests.fixtures.reviewing import Desk, entries, judge, verdicts
from tests.fixtures.runs import SEGMENTS


@pytest.fixture
def concept(project, cast, run):
    judge(project, cast.reviewer, "moteur", "engine")
    return project.concepts.get()


def form_of(client, concept):
    """What the entry's page would send if nothing were changed."""
    forms = client.get(reverse("glossary:entry", args=[concept.project_id, concept.pk])).context["forms"]
    return {field.html_name: field.value() for form in (forms.concept, *forms.terms) for field in form}


def send(client, name, concept, form):
    return client.post(reverse(f"glossary:{name}", args=[concept.project_id, concept.pk]), form, follow=True)


def test_translations_in_every_language_meet_in_one_entry(project, cast, concept):
    project.target_languages += ["nl"]
    judge(project, cast.colleague, "moteurs", "motor", language="nl")
    judge(project, cast.reviewer, "moteur", "mill", Outcome.FORBIDDEN)
    judge(project, cast.reviewer, "moteur", "bonnet", Outcome.WRONG)
    assert entries(project) == [["moteur", "engine", "motor", "mill"]]
    assert glossary_pairs(project, "en") == known_pairs(project, "en") == [("moteur", "engine")]


@pytest.mark.parametrize("order", [1, -1])
def test_an_acronym_joins_its_long_form(project, cast, order):
    evidence = {"source_long_form": "gaz de pétrole liquéfié"}
    pairs = [
        Judgement(source="GPL", language="en", target="LPG", outcome="preferred", evidence=evidence),
        Judgement(source="gaz de pétrole liquéfié", language="en", target="autogas", outcome="preferred"),
    ]
    for judgement in pairs[::order]:
        record(project=project, user=cast.reviewer, judgements=[judgement])
    assert project.concepts.get().terms.get(text="GPL").type == "acronym"


def test_an_entry_that_comes_back_has_its_id_and_definition(project, cast, concept, client_of):
    client = client_of("reviewer")
    send(client, "save", concept, form_of(client, concept) | {"definition": "It turns."})
    action = judge(project, cast.reviewer, "moteur", outcome=Outcome.NOT_A_TERM)
    assert entries(project) == []
    undo(project=project, user=cast.reviewer, token=action.token)
    (back,) = exported_concepts(project, project.languages)
    assert (back.id, back.definition, len(back.terms)) == (concept.code, "It turns.", 2)


def test_an_edit_reaches_the_log_and_a_new_term_gets_a_context(project, concept, client_of):
    client, engine = client_of("reviewer"), concept.terms.get(language="en")
    changes = {f"term-{engine.pk}-text": "motor", "term-fr-text": "capot"}
    send(client, "save", concept, form_of(client, concept) | changes)
    assert verdicts(project) == {
        "moteur → engine": Outcome.PASSED,
        "moteur → motor": Outcome.PREFERRED,
        "capot → motor": Outcome.PREFERRED,
    }
    assert concept.terms.get(text="capot").context == SEGMENTS[8][0]


def test_forbidding_a_source_synonym_leaves_the_translation_usable(project, concept, client_of):
    client = client_of("reviewer")
    changes = {"term-fr-text": "moulin", "term-fr-status": "deprecated"}
    send(client, "save", concept, form_of(client, concept) | changes)
    assert entries(project) == [["moteur", "engine", "moulin"]]
    assert glossary_pairs(project, "en") == [("moteur", "engine")]


def test_an_edit_on_a_stale_page_is_refused_and_its_text_kept(concept, client_of):
    first, second = client_of("reviewer"), client_of("colleague")
    stale = form_of(second, concept)
    send(first, "save", concept, form_of(first, concept) | {"note": "First"})
    page = send(second, "save", concept, stale | {"note": "My own words"}).text
    concept.refresh_from_db()
    assert concept.note == "First"
    assert "has changed since" in page
    assert "My own words" in page


@pytest.mark.parametrize(("who", "outcome"), [("manager", Outcome.PASSED), ("colleague", Outcome.DISPUTED)])
def test_removing_someone_elses_entry_takes_a_manager_to_be_final(project, concept, client_of, who, outcome):
    send(client_of(who), "remove", concept, {"version": concept.version})
    assert (entries(project), verdicts(project)) == ([], {"moteur → engine": outcome})


def test_merging_and_splitting(project, cast, concept, client_of):
    client = client_of("reviewer")
    action = judge(project, cast.reviewer, "moulin", "engine")
    judge(project, cast.reviewer, "moulin", "mill", Outcome.ADMITTED)
    client.post(
        reverse("glossary:merge", args=[project.pk]),
        {"concept": [each.pk for each in project.concepts.all()]},
    )
    undo(project=project, user=cast.reviewer, token=action.token)
    assert entries(project) == [["moteur", "engine", "moulin", "mill"]]
    merged = project.concepts.get(code=concept.code)
    moving = merged.terms.filter(text__in=["moulin", "mill"]).values_list("pk", flat=True)
    send(client, "split", merged, {"version": merged.version, "term": list(moving)})
    assert entries(project) == [["moteur", "engine"], ["moulin", "mill"]]


def test_splitting_off_a_translation_makes_a_homonym(project, cast, concept, client_of):
    judge(project, cast.reviewer, "moteur", "driver", Outcome.ADMITTED)
    concept.refresh_from_db()
    form = {"version": concept.version, "term": concept.terms.get(text="driver").pk}
    send(client_of("reviewer"), "split", concept, form)
    assert sorted(map(sorted, entries(project))) == [["driver", "moteur"], ["engine", "moteur"]]


def test_a_typed_entry_is_found_whatever_its_accents_and_is_not_queued(project, run, client_of):
    client = client_of("reviewer")
    form = {"version": 0, "term-fr-text": "année", "term-en-text": "year"}
    client.post(reverse("glossary:new", args=[project.pk]), form)
    assert (
        len(client.get(reverse("glossary:list", args=[project.pk]), {"search": "ANNEE"}).context["rows"]) == 1
    )
    assert "année" not in Desk(client, project).accept_all()
