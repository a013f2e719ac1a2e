"""Bringing a backup back: all of it or, if the archive proves damaged, none of it."""

import json
import zlib
from itertools import islice
from json import JSONDecodeError
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F, Model

from extraction.errors import InputError
from termreview.environment import make_private_folder
from termreview.jobs.batches import BATCH_ROWS, insert_rows
from termreview.jobs.models import ACTIVE, State
from termreview.jobs.services import job_models
from termreview.server import backup
from termreview.server.database import applied_migrations, migrator, prepare

Migration = tuple[str, str]


def restore(path: Path, *, replace: bool) -> None:
    make_private_folder(settings.DATA_DIR)
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    try:
        with ZipFile(path) as archive:
            migrations = read_manifest(archive)
            if not replace and applied_migrations() and User.objects.exists():
                raise InputError(f"{settings.DATA_DIR} is in use. Add --replace to discard what it holds.")
            load(archive, shape_database(migrations))
    except (BadZipFile, zlib.error, EOFError, KeyError, JSONDecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path} is damaged, or is not a termreview backup. Nothing was restored."
        ) from error
    prepare()
    for model in job_models():  # Their workers are gone.
        model._base_manager.filter(state__in=ACTIVE).update(state=State.QUEUED, attempt=F("attempt") + 1)


def read_manifest(archive: ZipFile) -> list[Migration]:
    manifest = json.loads(archive.read(backup.MANIFEST))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] > backup.FORMAT or not set(migrations) <= migrator().loader.graph.nodes.keys():
        raise InputError(f"This backup is from termreview {manifest['version']}. Upgrade to restore it.")
    return migrations


def shape_database(migrations: list[Migration]) -> list[type[Model]]:
    """Give the database the tables that it had when the backup was made, and return their models."""
    if not set(applied_migrations()) <= set(migrations):
        raise InputError("This backup is from an older release. Restore it into an empty folder or database.")
    executor = migrator()
    latest = list(dict(sorted(migrations)).items())
    executor.migrate(latest)
    return backup.kept_models(executor.loader.project_state(latest).apps)


def load(archive: ZipFile, models: list[type[Model]]) -> None:
    with TemporaryDirectory(dir=settings.MEDIA_ROOT, ignore_cleanup_errors=True) as staging:
        archive.extractall(staging, [name for name in archive.namelist() if name.startswith("projects/")])
        with transaction.atomic(), connection.cursor() as cursor:
            tables = [model._meta.db_table for model in models]
            for statement in connection.ops.sql_flush(no_style(), tables, allow_cascade=True):
                cursor.execute(statement)
            for model in models:
                load_table(archive, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            connection.check_constraints()
            swap_in(Path(staging))


def load_table(archive: ZipFile, model: type[Model]) -> None:
    with archive.open(backup.table_name(model)) as table:
        rows = map(json.loads, table)
        by_name = {field.attname: field for field in model._meta.fields}
        fields = [by_name[name] for name in next(rows)]
        database = transaction.get_connection()
        while batch := list(islice(rows, BATCH_ROWS)):
            values = [
                [
                    f.get_db_prep_save(f.to_python(value), database)
                    for f, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            insert_rows(model, [str(field.column) for field in fields], values)


def swap_in(staging: Path) -> None:
    live = backup.projects_folder()
    (staging / live.name).mkdir(exist_ok=True)
    if live.exists():
        live.rename(staging / "replaced")
    (staging / live.name).rename(live)
