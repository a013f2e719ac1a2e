import os
import socket
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from termreview.celery import Queue, app
from termreview.jobs.services import sweeping
from termreview.management.base import PlainCommand
from termreview.server.database import quicken_embedded_broker
from termreview.server.workers import exit_with_parent


class Command(PlainCommand):
    help = "Run background jobs, one at a time. Start as many workers as you like, on any hosts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = [queue.value for queue in Queue]
        parser.add_argument("--queues", nargs="+", choices=names, default=names, help="default: all")
        parser.add_argument("--exit-with-parent", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        if options["exit_with_parent"]:
            exit_with_parent()
        if queues == [Queue.EXTRACTION] and hasattr(os, "nice"):
            os.nice(10)  # Pages and re-ranking come first.
        quicken_embedded_broker()
        # Celery's advice to root names an option that this command lacks, and would bury the set-up link.
        warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        # The solo pool runs on every platform, and leaves an extraction free to use all cores itself.
        worker = app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            queues=queues,
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,  # Asks for a message only when it is free to work on it.
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        with sweeping():
            worker.start()
