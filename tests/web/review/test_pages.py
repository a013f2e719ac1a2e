import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from termreview.projects.models import Kind
from termreview.review.models import Action, Outcome
from termreview.review.selectors import accepted_pairs
from termreview.review.templatetags.review import marking
from tests.fixtures.reviewing import Desk, judge, verdicts
from tests.fixtures.runs import SEGMENTS, store_pairs


@pytest.fixture
def visit(client_of, project, run):
    client = client_of("reviewer")
    return lambda name, post=None, **query: (client.post if post else client.get)(
        reverse(name, args=[project.pk], query=query), post
    )


@pytest.mark.parametrize(
    ("query", "targets"),
    [
        ({"search": "SÉCURITÉ"}, ["seat belt", "safety belt"]),
        ({"search": "brake", "sort": "target"}, ["brake fluid", "brake pad", "parking brake"]),
        ({"search": "belt", "sort": "-frequency"}, ["safety belt", "seat belt"]),
        ({"search": "bonnet", "shortlisted": "on"}, ["bonnet"]),
        ({"search": "belt", "min_frequency": 2}, ["seat belt"]),
        ({"search": "belt", "min_frequency": "many"}, ["seat belt", "safety belt"]),
        ({"search": "belt", "status": "open"}, ["safety belt"]),
        ({"status": "accepted"}, ["seat belt"]),
        ({"status": "rejected"}, ["engine", "bonnet"]),
        ({"status": "disputed"}, []),
        ({"part_of_speech": "verb"}, []),
    ],
)
def test_the_tables_address_holds_its_search_filters_and_order(visit, project, cast, query, targets):
    judge(project, cast.reviewer, "ceinture de sécurité", "seat belt")
    judge(project, cast.reviewer, "moteur", outcome=Outcome.NOT_A_TERM)
    assert [row.candidate.target for row in visit("review:table", **query).context["rows"]] == targets


def test_a_bulk_action_takes_all_that_match_and_is_undone_as_one(visit, project, run):
    visit("review:judge", {"run": run.pk, "outcome": "accept", "everything": "on"}, search="belt")
    assert verdicts(project) == {
        "ceinture de sécurité → seat belt": Outcome.PREFERRED,
        "ceinture de sécurité → safety belt": Outcome.ADMITTED,
    }
    visit("review:undo", {"token": Action.objects.get().token})
    assert verdicts(project) == {}


def test_rows_of_a_replaced_run_are_not_judged(visit, project, run):
    store_pairs(project, [("peinture", "paintwork")])
    visit("review:judge", {"run": run.pk, "outcome": "accept", "rank": [0]})
    assert verdicts(project) == {}


def test_a_form_cannot_send_the_user_off_the_site(visit, project, run):
    reply = visit("review:judge", {"run": run.pk, "outcome": "accept", "next": "//example.org/"})
    assert reply.url == project.get_absolute_url()


def test_the_concordance_needs_both_sides_of_a_segment(visit):
    hits = visit("review:concordance", source="CEINTURE", target="safety").context["page"]
    assert [(hit.source.term, hit.target.term) for hit in hits] == [("ceinture", "safety")]


def test_the_concordance_lists_comparable_sides_apart(visit, project):
    store_pairs(project, kind=Kind.COMPARABLE)
    hits = visit("review:concordance", source="capot", target="belt").context["page"]
    assert [(hit.source and hit.source.position, hit.target.position) for hit in hits] == [
        (8, 0),
        (None, 1),
        (None, 2),
    ]


def test_an_added_pair_takes_its_context_from_the_corpus(visit, project):
    visit("review:add_pair", {"source": "peinture", "target": "paintwork"})
    assert accepted_pairs(project, "en") == [("peinture", "paintwork")]
    assert tuple(project.concepts.get().terms.order_by("id").values_list("context", flat=True)) == SEGMENTS[6]


def test_markup_in_terms_and_comments_stays_text(visit, client_of, project, cast):
    store_pairs(project, [("<i>a</i>", '"><i>b')], [("<i>a</i> <i>", '"><i>b')])
    key = project.runs.current().get().candidates.get().source_key
    visit("review:term", {"text": "<i>note"}, key=key)
    pages = [Desk(client_of("reviewer"), project).hand[0].replace("<i>noun</i>", "")]
    judge(project, cast.reviewer, "<i>a</i>", '"><i>b')
    pages += [
        visit(name, key=key, source="a").text
        for name in ("review:term", "review:table", "review:concordance", "glossary:list")
    ]
    assert all("&lt;i&gt;" in page and "<i>" not in page for page in pages)


@pytest.mark.parametrize(
    "name",
    [
        "review:table",
        "review:disagreements",
        "review:focus",
        "glossary:list",
        "glossary:export",
        "runs:overview",
        "runs:list",
    ],
)
def test_query_counts_do_not_grow_with_the_rows(visit, project, cast, name):
    def queries(size):
        pairs = [(f"terme {number}", f"term {number}") for number in range(size)]
        store_pairs(project, pairs)
        for pair in pairs:
            judge(project, cast.reviewer, *pair)
        for pair in pairs[::2]:
            judge(project, cast.colleague, *pair, Outcome.WRONG)
        with CaptureQueriesContext(connection) as captured:
            assert visit(name, format="tbx").status_code == 200
        return len(captured)

    assert queries(2) == queries(12)


@pytest.mark.parametrize(
    ("sentence", "term", "marked"),
    [
        ("Les Infractions financières graves", "infraction financière", "Infractions financières"),
        ("京都市内にある", "京都市", "京都市"),
        ("Written in C++ (mostly)", "C++", "C++"),
        ("Les auteurs de l’infraction", "auteur de l'infraction", "auteurs de l’infraction"),
        ("Les chevaux", "cheval", ""),
    ],
)
def test_a_stored_context_marks_its_term(sentence, term, marked):
    assert marking(sentence, term).term == marked
