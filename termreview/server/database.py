"""Getting the data folder, the database and the embedded broker ready."""

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from extraction.errors import InputError
from termreview.celery import Queue, app


def prepare() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise InputError(f"The database cannot be opened: {str(error).splitlines()[0]}") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def prepare_embedded_broker() -> None:
    """Make its tables and queues now, since workers that start together would race to."""
    if settings.CELERY_BROKER_URL == settings.EMBEDDED_BROKER_URL:
        with app.connection_for_write() as broker:
            for queue in Queue:
                broker.default_channel.queue_declare(queue.value)
