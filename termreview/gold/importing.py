"""Gold lists and other tools' candidates, from files."""

from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from extraction.errors import InputError
from extraction.evaluation import Gold
from extraction.evaluation.gold import read_golds
from extraction.formats import Ambiguity, InputFile, Request, read_candidates
from termreview.gold.models import GoldSet, ListImport
from termreview.gold.services import store_gold
from termreview.gold.subjects import COLUMNS
from termreview.jobs import services as jobs
from termreview.jobs.attempts import Attempt
from termreview.jobs.models import State
from termreview.projects.models import Project


def import_gold(
    *, project: Project, path: Path, name: str, exhaustive: bool, user: User | None = None
) -> list[GoldSet]:
    """Store a file at once, as one set for each of the project's target languages that it has."""
    golds = read_golds(path, Request(project.source_language, project.target_languages))
    return _store(project, user, name, golds, exhaustive)


def queue_import(
    *, project: Project, user: User, file: "UploadedFile[bytes]", **fields: object
) -> ListImport:
    """Hand an upload to a worker. `fields` are the `ListImport`'s."""
    stored = default_storage.save(f"projects/{project.pk}/lists/{uuid4().hex}", file)
    job = project.list_imports.create(created_by=user, file=stored, file_name=file.name or "", **fields)
    jobs.start(job)
    return job


def read_upload(attempt: Attempt[ListImport]) -> None:
    job = attempt.job
    attempt.progress("Reading the list", 0.1)
    file = InputFile.at(Path(default_storage.path(job.file)), name=job.file_name)
    try:
        (_import_gold if job.is_gold else _import_candidates)(attempt, file)
    except Ambiguity as ambiguity:
        attempt.finish(State.ASKING, questions=ambiguity.as_json())
    else:
        dismiss(job)


def dismiss(job: ListImport) -> None:
    default_storage.delete(job.file)
    ListImport.objects.filter(pk=job.pk).delete()


def _import_gold(attempt: Attempt[ListImport], file: InputFile) -> None:
    job, project = attempt.job, attempt.job.project
    source, *targets = [job.language] if job.language else project.languages
    # Unnamed columns are source and target, but nothing tells the order of several targets.
    golds = read_golds(file, Request(source, targets, job.answers, interactive=len(targets) > 1))
    if source != project.source_language:
        golds = [Gold("", source, [("", term) for term, _ in gold.entries]) for gold in golds]
    with attempt.writing():
        _store(project, job.created_by, job.name, golds, job.exhaustive)
        attempt.finish()


def _import_candidates(attempt: Attempt[ListImport], file: InputFile) -> None:
    job, project = attempt.job, attempt.job.project
    request = Request(project.source_language, [job.language] if job.language else [], job.answers)
    entries = read_candidates(file, request)[COLUMNS].to_numpy().tolist()
    if not entries:
        raise InputError(f"{file.name} has no candidates.")
    with attempt.writing():
        project.imported_lists.create(
            created_by=job.created_by,
            name=job.name,
            target_language=job.language,
            entries=entries,
            size=len(entries),
        )
        attempt.finish()


@transaction.atomic
def _store(
    project: Project, user: User | None, name: str, golds: list[Gold], exhaustive: bool
) -> list[GoldSet]:
    origin = GoldSet.Origin.UPLOAD
    return [
        store_gold(
            project=project, user=user, name=name, gold=replace(gold, exhaustive=exhaustive), origin=origin
        )
        for gold in golds
    ]
