"""Walks every URL as a stranger, an outsider and each role, in a project whose every text holds markup."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from termreview.glossary.exporting import start_export
from termreview.glossary.models import Export, TermbaseImport
from termreview.gold import spot_checks
from termreview.gold.models import Evaluation, ImportedList, ListImport
from termreview.projects.models import Project, Role
from termreview.projects.team import invite
from tests.fixtures.gold import store_gold_pairs
from tests.fixtures.reviewing import judge
from tests.fixtures.runs import PAIRS, SEGMENTS, store_pairs
from tests.fixtures.uploads import memory, upload

MARKUP = "<blink title='\"'>"

PUBLIC = {"health", "accounts:login", "accounts:setup", "accounts:reset", "projects:join"}
SIGNED_IN = {"accounts:logout", "accounts:password", "projects:list"}

# Inside a project, whatever is not listed here must be for managers alone.
VIEWERS_READ = {
    "projects": "team uploads upload",
    "runs": "overview list detail",
    "review": "table concordance term disagreements",
    "glossary": "list entry export export_status export_file consistency consistency_download",
    "gold": "evaluation figures summary side_by_side sets set download_set agreement spot_checks spot_check",
}
REVIEWERS_USE = {
    "review": "focus sync bring_back judge undo add_pair term",
    "glossary": "new merge save split remove check",
    "gold": "retry draw_segments join annotate segment draw_spot_check judge",
}


def routes(patterns, namespace="", parameters=()):
    for entry in patterns:
        own = (*parameters, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(
                entry.url_patterns, f"{entry.namespace}:" if entry.namespace else namespace, own
            )
        else:
            yield namespace + entry.name, own


@pytest.fixture(scope="module")
def all_routes():
    return dict(routes(get_resolver().url_patterns))


def lowest_role(name, method):
    app, view = name.split(":")
    if method == "get" and view in VIEWERS_READ.get(app, "").split():
        return Role.VIEWER
    return Role.REVIEWER if view in REVIEWERS_USE.get(app, "").split() else Role.MANAGER


@pytest.fixture
def ids(inline_tasks, project, cast, client_of):
    """One of everything that a URL can name."""
    Project.objects.update(name=MARKUP)
    pair = (f"{MARKUP}capot", f"{MARKUP}bonnet")
    run = store_pairs(project, [pair, *PAIRS], [pair, *SEGMENTS])
    judge(project, cast.reviewer, *pair)
    invite(project=project, role=Role.VIEWER, recipient=MARKUP)
    upload(client_of("manager"), project, memory(stop=2, extra=[pair], name="<blink>.tsv"))
    gold_set = store_gold_pairs(project, [pair, (MARKUP, MARKUP)], name=MARKUP)
    client_of("manager").get(reverse("gold:evaluation", args=[project.pk]))
    owned = {"project": project, "name": MARKUP}
    list_import = ListImport.objects.create(is_gold=True, file="list", state="failed", error=MARKUP, **owned)
    TermbaseImport.objects.create(pk=list_import.pk, user=cast.manager, state="failed", error=MARKUP, **owned)
    return {
        "project_id": project.pk,
        "run_id": run.pk,
        "upload_id": project.uploads.get().pk,
        "membership_id": project.memberships.get(user=cast.colleague).pk,
        "invitation_id": project.invitations.get().pk,
        "concept_id": project.concepts.get().pk,
        "export_id": start_export(
            Export(project=project, user=cast.manager, content="glossary", format="tbx")
        ).pk,
        "import_id": list_import.pk,
        "set_id": gold_set.pk,
        "correction_id": gold_set.corrections.create(adds=True, entries=[pair]).pk,
        "list_id": ImportedList.objects.create(entries=[], size=0, target_language="en", **owned).pk,
        "evaluation_id": Evaluation.objects.first().pk,
        "check_id": spot_checks.draw(run=run, user=cast.reviewer, of_shortlist=True).pk,
        "user_id": cast.colleague.pk,
        "number": 1,
        "token": "none",
        "uidb64": "none",
        "query": f"?key={run.candidates.first().source_key}&source=capot",
    }


def visit(client, method, name, parameters, ids):
    """Whatever the request changes in the database is rolled back."""
    url = reverse(name, kwargs={parameter: ids[parameter] for parameter in parameters}) + ids["query"]
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    return response


def requests(all_routes, *, in_project):
    for method in ("get", "post"):
        for name, parameters in all_routes.items():
            if ("project_id" in parameters) == in_project:
                yield method, name, parameters


def test_a_stranger_is_sent_to_sign_in(all_routes, ids):
    for in_project in (True, False):
        for request in requests(all_routes, in_project=in_project):
            response = visit(Client(), *request, ids)
            assert response.get("Location", "").startswith("/login/?next=") != (request[1] in PUBLIC), request
            assert "default-src 'self'" in response["Content-Security-Policy"]


def test_an_outsider_cannot_tell_that_the_project_exists(all_routes, ids, client_of):
    outsider = client_of("outsider")
    for request in requests(all_routes, in_project=True):
        response = visit(outsider, *request, ids)
        assert (response.status_code, "blink" in response.text) == (404, False), request


def test_outside_projects_all_else_is_for_admins(all_routes, ids, client_of):
    manager = client_of("manager")
    for request in requests(all_routes, in_project=False):
        if request[1] not in PUBLIC | SIGNED_IN:
            assert visit(manager, *request, ids).status_code == 403, request


@pytest.mark.parametrize("role", list(Role), ids=Role.labels)
def test_each_role_gets_what_it_should_and_markup_shows_as_text(all_routes, ids, client_of, role):
    client, pages_with_markup = client_of(role.label.lower()), 0
    for method, name, parameters in requests(all_routes, in_project=True):
        response = visit(client, method, name, parameters, ids)
        if role < lowest_role(name, method):
            assert response.status_code in (403, 405), (method, name)
        elif lowest_role(name, method) == Role.VIEWER:
            assert response.status_code in (200, 302, 400, 404), (method, name)
        elif role == Role.MANAGER or name != "gold:judge":
            assert response.status_code != 403, (method, name)
        if response.get("Content-Type", "").startswith("text/html"):
            assert "<blink" not in response.text, (method, name)
            pages_with_markup += "&lt;blink" in response.text
    assert pages_with_markup > 20


def test_a_manager_elsewhere_reaches_nothing_through_their_own_project(all_routes, ids, cast, client_of):
    own = Project.objects.create(name="Own", source_language="fr", target_languages=["en"])
    own.memberships.create(user=cast.outsider, role=Role.MANAGER)
    store_pairs(own)
    outsider = client_of("outsider")
    for method, name, parameters in requests(all_routes, in_project=True):
        if len(parameters) > 1:
            response = visit(outsider, method, name, parameters, ids | {"project_id": own.pk})
            assert response.status_code in (404, 405), (method, name)


def test_stored_files_have_no_address(ids, files, client_of):
    admin, stored = client_of("admin"), [path for path in files.rglob("*") if path.is_file()]
    assert stored
    for prefix in ("/", "/media/", "/files/", "/static/"):
        assert {admin.get(prefix + path.relative_to(files).as_posix()).status_code for path in stored} == {
            404
        }
