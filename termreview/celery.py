"""The Celery app. Each kind of work has a queue, so that a long job never holds up a short one."""

import logging
from enum import StrEnum

from celery import Celery, Task
from django.db import transaction

logger = logging.getLogger(__name__)


class Queue(StrEnum):
    QUICK = "quick"
    IMPORTS = "imports"
    EXTRACTION = "extraction"


app = Celery("termreview")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_default_queue=Queue.QUICK.value,
    imports=["termreview.jobs.services"],
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"max_retries": 0},
    # Workers fetch one message at a time anyway. Under a limit, an acknowledgement that a restart of Redis
    # had swallowed would count against it for ever, and the worker would never fetch again.
    worker_prefetch_multiplier=0,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
)
app.autodiscover_tasks()


def send_on_commit(task: Task, *arguments: object, queue: Queue = Queue.QUICK) -> None:
    """Queue a task once the transaction commits. A broker that is down does not fail the request."""

    def send() -> None:
        try:
            task.apply_async(arguments, queue=queue.value)
        except Exception as error:  # Each transport raises its own kinds.
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
