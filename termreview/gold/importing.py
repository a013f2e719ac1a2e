"""Gold lists and other tools' candidates, from files."""

from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from extraction.evaluation import Gold
from extraction.evaluation.gold import read_golds
from extraction.formats import InputFile, Request, read_candidates
from termreview.gold.models import GoldSet, ListImport
from termreview.gold.services import store_gold
from termreview.gold.subjects import COLUMNS
from termreview.jobs import services as jobs
from termreview.jobs.attempts import Attempt
from termreview.projects.models import Project


def import_gold(
    *, project: Project, path: Path, name: str, exhaustive: bool, user: User | None = None
) -> list[GoldSet]:
    """Store a file at once, as one set for each of the project's target languages that it has."""
    return _store(project, user, name, _read_golds(project, InputFile.at(path), ""), exhaustive)


def queue_import(
    *, project: Project, user: User, file: "UploadedFile[bytes]", **fields: object
) -> ListImport:
    """Hand an upload to a worker. `fields` are the `ListImport`'s."""
    stored = default_storage.save(f"projects/{project.pk}/lists/{uuid4().hex}", file)
    job = project.list_imports.create(created_by=user, file=stored, file_name=file.name or "", **fields)
    jobs.start(job)
    return job


def read_upload(attempt: Attempt[ListImport]) -> None:
    job, project = attempt.job, attempt.job.project
    attempt.progress("Reading the list", 0.1)
    file = InputFile.at(Path(default_storage.path(job.file)), name=job.file_name)
    if job.is_gold:
        golds = _read_golds(project, file, job.language)
        with attempt.writing():
            _store(project, job.created_by, job.name, golds, job.exhaustive)
            attempt.finish()
    else:
        table = read_candidates(
            file, Request(project.source_language, [job.language] if job.language else [])
        )
        entries = table[COLUMNS].to_numpy().tolist()
        with attempt.writing():
            fields = {"name": job.name, "target_language": job.language, "size": len(entries)}
            project.imported_lists.create(created_by=job.created_by, entries=entries, **fields)
            attempt.finish()
    dismiss(job)


def dismiss(job: ListImport) -> None:
    default_storage.delete(job.file)
    ListImport.objects.filter(pk=job.pk).delete()


def _read_golds(project: Project, file: InputFile, only_language: str) -> list[Gold]:
    if not only_language:
        return read_golds(file, project.source_language, project.target_languages)
    (gold,) = read_golds(file, only_language, [])
    if only_language == project.source_language:
        return [gold]
    return [Gold("", only_language, [("", term) for term, _ in gold.entries])]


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
