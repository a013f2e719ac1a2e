"""A backup: one ZIP with a manifest, each table as JSON lines, and the projects' files.

Rows are stored in no database's dialect, so a backup from SQLite restores into PostgreSQL and back.
The manifest names the migrations that shaped them, so that a later release can still read them.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection
from django.db.models import Model

from extraction.errors import InputError
from extraction.formats import replacing
from termreview import __version__
from termreview.jobs.models import State
from termreview.jobs.services import job_models
from termreview.server.database import applied_migrations, pending_migrations

FORMAT = 1
MANIFEST = "manifest.json"
TRIES = 3


class DeletedMeanwhileError(InputError):
    """Something in the snapshot was deleted before its files were copied."""


def kept_models(registry: Apps) -> list[type[Model]]:
    """Everything but sessions and the tables that Django fills by itself."""
    django_apps = {"auth", "contenttypes", "sessions"}
    models = registry.get_models(include_auto_created=True)
    return [m for m in models if m._meta.app_label not in django_apps or m._meta.label == "auth.User"]


def table_name(model: type[Model]) -> str:
    return f"tables/{model._meta.label_lower}.jsonl"


def projects_folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "projects"


def back_up(path: Path) -> None:
    if not settings.DATA_DIR.is_dir() or not applied_migrations():
        raise InputError(f"There is nothing to back up in {settings.DATA_DIR}. Is TERMREVIEW_DATA right?")
    if pending_migrations():
        raise InputError("The data is from an older release. Back it up with that, or start `serve` once.")
    if path.resolve().is_relative_to(projects_folder()):
        raise InputError("Write the backup outside the folder that it copies.")
    for _ in range(TRIES - 1):
        with suppress(DeletedMeanwhileError):
            return write_archive(path)
    return write_archive(path)


def write_archive(path: Path) -> None:
    """Rows first, then files: a row appears only after its files, so none can lack them."""
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with snapshot():
            finished = finished_jobs()
            manifest = {"format": FORMAT, "version": __version__, "migrations": applied_migrations()}
            archive.writestr(MANIFEST, json.dumps(manifest))
            for model in kept_models(apps):
                write_table(archive, model)
        write_files(archive)
        if not finished <= finished_jobs():
            raise DeletedMeanwhileError("Runs or uploads kept being deleted during the backup. Try again.")


@contextmanager
def snapshot() -> Iterator[None]:
    """See the database at one moment. Not `atomic`, which on SQLite would lock the reviewers out."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def finished_jobs() -> set[tuple[object, ...]]:
    jobs = ((model, model._base_manager.filter(state=State.DONE)) for model in job_models())
    return {(model, *row) for model, rows in jobs for row in rows.values_list("pk", "attempt")}


def write_table(archive: ZipFile, model: type[Model]) -> None:
    names = [field.attname for field in model._meta.fields]
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    with archive.open(table_name(model), "w", force_zip64=True) as table:
        table.write(f"{encode(names)}\n".encode())
        for row in model._base_manager.order_by("pk").values_list(*names).iterator():
            table.write(f"{encode(row)}\n".encode())


def write_files(archive: ZipFile) -> None:
    for path in sorted(filter(Path.is_file, projects_folder().rglob("*"))):
        with suppress(FileNotFoundError):  # An unfinished job may drop its files at any time.
            archive.write(path, path.relative_to(settings.MEDIA_ROOT).as_posix())
