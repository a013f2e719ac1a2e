import csv
from contextlib import contextmanager
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.db.models.signals import post_save
from django.urls import reverse

from termreview.glossary.exporting import MOST_ROWS_AT_ONCE
from termreview.glossary.importing import BATCH_ENTRIES
from termreview.glossary.models import Concept, ImportedBatch, TermbaseImport
from termreview.glossary.selectors import exported_concepts
from termreview.jobs import services
from termreview.projects.models import Project
from termreview.review.models import Decision, Outcome
from tests.fixtures.reviewing import Desk, entries, judge, verdicts
from tests.fixtures.runs import PAIRS, store_pairs

pytestmark = pytest.mark.usefixtures("inline_tasks")

TERMBASE = """id,fr,en,status,definition
7,plaquette de frein,brake pad,preferred,It rubs.
7,,brake block,deprecated,
8,disque,disc,,
9,disque,record,,
10,R&D <avant>,=sum,,
11,pneu,,,
"""


@pytest.fixture
def admin(client_of):
    return client_of("admin")


def upload(client, project, content, name="terms.csv"):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return client.post(reverse("glossary:upload", args=[project.pk]), {"file": file}, follow=True)


def download(client, project, **query):
    reply = client.get(reverse("glossary:export", args=[project.pk]), query, follow=True)
    if not reply.streaming:
        reply = client.get(reverse("glossary:export_file", args=[project.pk, reply.context["job"].pk]))
    return reply.getvalue()


def test_an_import_keeps_ids_and_homonyms_and_is_not_queued(admin, project, run):
    assert "added 5 new ones" in upload(admin, project, TERMBASE).text
    assert [concept.id for concept in exported_concepts(project, project.languages)] == [
        "8",
        "9",
        "7",
        "11",
        "10",
    ]
    assert not {"plaquette de frein", "disque"} & set(Desk(admin, project).accept_all())


def test_importing_again_adds_nothing(admin, project):
    upload(admin, project, TERMBASE)
    before = entries(project), Decision.objects.count()
    upload(admin, project, TERMBASE)
    upload(admin, project, download(admin, project, format="tbx"), "own.tbx")
    assert (entries(project), Decision.objects.count()) == before


@pytest.mark.parametrize("format", ["tbx", "tbx3", "csv", "xlsx"])
def test_export_then_import_loses_nothing(admin, project, format):
    upload(admin, project, TERMBASE.replace("\n7,", "\nc7,"))
    other = Project.objects.create(name="Copy", source_language="fr", target_languages=["en"])
    upload(admin, other, download(admin, project, format=format), f"glossary.{format.rstrip('3')}")
    first, second = (exported_concepts(each, each.languages) for each in (project, other))
    assert [(c.terms, c.definition) for c in first] == [(c.terms, c.definition) for c in second]
    assert "c7" in [concept.id for concept in second]


def test_an_import_that_contradicts_a_reviewer_waits_for_a_manager(admin, project, cast):
    judge(project, cast.reviewer, "disque", "record", Outcome.WRONG)
    for _ in range(2):
        assert "1 disagreement" in upload(admin, project, TERMBASE).text
        assert b"record" not in download(admin, project, format="csv")
    assert verdicts(project)["disque → record"] == Outcome.DISPUTED


def test_a_damaged_termbase_changes_nothing(admin, project):
    upload(admin, project, TERMBASE)
    other = Project.objects.create(name="Copy", source_language="fr", target_languages=["en"])
    page = upload(admin, other, download(admin, project, format="tbx")[:-60], "cut.tbx")
    assert "cut.tbx is damaged" in page.text
    assert entries(other) == []


@contextmanager
def after_batch(number, happening):
    """Let something happen in the middle of an import."""
    batches = count(1)

    def receiver(**_):
        if next(batches) == number:
            transaction.on_commit(happening)

    post_save.connect(receiver, ImportedBatch)
    yield
    post_save.disconnect(receiver, ImportedBatch)


def break_down():
    raise MemoryError


def cancel():
    services.cancel(TermbaseImport.objects.get())


LARGE = TERMBASE + "".join(f"n{n},terme {n},term {n},,\n" for n in range(2 * BATCH_ENTRIES))


@pytest.mark.parametrize("mishap", [break_down, cancel])
def test_an_unfinished_import_leaves_the_glossary_as_it_was(admin, project, cast, mishap):
    judge(project, cast.reviewer, "plaquette de frein", "brake block")
    judge(project, cast.reviewer, "disque", "record", Outcome.WRONG)
    before = exported_concepts(project, project.languages), verdicts(project), Concept.objects.count()
    with after_batch(2, mishap):
        page = upload(admin, project, LARGE)
    assert "Nothing from this file" in page.text
    assert (
        exported_concepts(project, project.languages),
        verdicts(project),
        Concept.objects.count(),
    ) == before

    admin.post(page.request["PATH_INFO"])
    assert ["terme 199", "term 199"] in entries(project)
    assert not ImportedBatch.objects.exists()


def test_decisions_made_during_an_unfinished_import_stay(admin, project, cast):
    def judge_then_cancel():
        judge(project, cast.reviewer, "terme 1", "term 1")
        judge(project, cast.reviewer, "terme 2", "word 2")
        cancel()

    with after_batch(1, judge_then_cancel):
        upload(admin, project, LARGE)
    assert entries(project) == [["terme 1", "term 1"], ["terme 2", "word 2"]]


def test_unnamed_columns_are_put_to_the_user(admin, project):
    page = upload(admin, project, "capot;bonnet\nmoteur;engine\n")
    assert "bonnet" in page.text
    answers = {field.name: field.initial for field in page.context["form"]}
    admin.post(page.request["PATH_INFO"], answers)
    assert entries(project) == [["capot", "bonnet"], ["moteur", "engine"]]


def test_an_empty_glossary_says_so(admin, project):
    page = admin.get(reverse("glossary:export", args=[project.pk]), {"format": "tbx"}, follow=True)
    assert "no usable terms" in page.text


@pytest.mark.parametrize("extra", [0, MOST_ROWS_AT_ONCE])
def test_unreviewed_candidates_download_as_a_table(admin, project, cast, extra):
    store_pairs(project, PAIRS + [(f"terme {number}", "term") for number in range(extra)])
    judge(project, cast.reviewer, "ceinture de sécurité", outcome=Outcome.NOT_A_TERM)
    text = download(admin, project, content="candidates", format="csv", language="en").decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert (len(rows), rows[0]["target"]) == (len(PAIRS) - 2 + extra, "brake pad")
