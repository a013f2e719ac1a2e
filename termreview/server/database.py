"""Getting the data folder, the database and the embedded broker ready."""

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from kombu.transport import sqlalchemy as embedded_broker

from extraction.errors import InputError
from termreview.celery import Queue, app
from termreview.environment import make_private_folder

POLLING_SECONDS = 0.25


def migrator() -> MigrationExecutor:
    try:
        return MigrationExecutor(connection)
    except OperationalError as error:
        raise InputError(f"The database cannot be opened: {str(error).splitlines()[0]}") from error


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(migrator().loader.applied_migrations)


def pending_migrations() -> bool:
    executor = migrator()
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def prepare() -> None:
    make_private_folder(settings.DATA_DIR)
    if pending_migrations():
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def prepare_embedded_broker() -> None:
    """Make its queues now, since workers that start together would race to, and drop delivered messages."""
    if settings.CELERY_BROKER_URL != settings.EMBEDDED_BROKER_URL:
        return
    with app.connection_for_write() as broker:
        channel = broker.default_channel
        for queue in Queue:
            channel.queue_declare(queue.value)
        channel.session.query(channel.message_cls).filter_by(visible=False).delete()
        channel.session.commit()


def quicken_embedded_broker() -> None:
    """Kombu would hand this option on to SQLAlchemy, which refuses it, so it cannot be a setting."""
    embedded_broker.Transport.polling_interval = POLLING_SECONDS
