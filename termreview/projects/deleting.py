"""Deleting a project, down to its text on disk."""

from collections.abc import Iterator
from contextlib import suppress
from shutil import rmtree
from typing import Any

from django.db import connection, transaction
from django.db.models import CASCADE, QuerySet

from termreview.jobs import services as jobs
from termreview.jobs.attempts import Attempt
from termreview.jobs.batches import delete_in_batches
from termreview.jobs.models import ACTIVE, State
from termreview.projects.models import Deletion, Project, project_folder


@transaction.atomic
def delete_project(project: Project) -> None:
    project.invitations.all().delete()
    for model in jobs.job_models():
        if hasattr(model, "project"):
            running: QuerySet[Any] = model._base_manager.filter(state__in=ACTIVE)
            running.filter(project=project).update(state=State.CANCELLED)
    jobs.start(Deletion.objects.get_or_create(project_id=project.pk)[0])


def retry_failed_deletions() -> None:
    """No page shows them, so nobody else would."""
    for deletion in Deletion.objects.filter(state=State.FAILED):
        jobs.restart(deletion)


def erase(attempt: Attempt[Deletion]) -> None:
    project = Project.objects.filter(pk=attempt.job.project_id)
    for rows in leaves(project):
        delete_in_batches(rows)
    project.delete()
    with suppress(FileNotFoundError):
        rmtree(project_folder(attempt.job.project_id))
    if connection.vendor == "sqlite":
        # The log would keep copies of the deleted rows.
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    attempt.row.delete()


def leaves(rows: QuerySet[Any], above: tuple[type, ...] = ()) -> Iterator[QuerySet[Any]]:
    """The rows at the far ends of the cascade from `rows`: the bulk, which can go a batch at a time."""
    relations = rows.model._meta.related_objects
    if not relations:
        yield rows
    for relation in relations:
        if relation.on_delete is CASCADE and relation.related_model not in above:
            children = relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": rows})
            yield from leaves(children, (*above, rows.model))
