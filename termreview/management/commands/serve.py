import signal
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from extraction.errors import InputError
from termreview.accounts.setup import setup_path
from termreview.celery import Queue, send_on_commit
from termreview.jobs.services import sweep, sweeping
from termreview.management.base import PlainCommand
from termreview.projects.deleting import retry_failed_deletions
from termreview.server.database import prepare, prepare_embedded_broker
from termreview.server.workers import supervised_workers
from termreview.tasks import compile_kernels, kernels_are_compiled

WEB_THREADS = 12


class Command(PlainCommand):
    help = "Start the whole app: the database, the background workers and the web server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
        )
        parser.add_argument(
            "--queues",
            nargs="*",
            type=Queue,
            choices=list(Queue),
            default=list(Queue),
            help="the queues that get a worker here (default: all)",
        )

    def handle(self, *args: Any, host: str, port: int, queues: list[Queue], **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        prepare()
        prepare_embedded_broker()
        server = listen(host, port)
        if host not in settings.ALLOWED_HOSTS and not settings.PUBLIC_URL:
            self.stderr.write(
                "Other machines will be refused until TERMREVIEW_URL names the address they use."
            )
        queue_first_jobs()
        with supervised_workers(queues), sweeping():
            import_module(settings.ROOT_URLCONF)  # So that the first visitor does not wait for the views.
            self.announce(settings.PUBLIC_URL or f"http://127.0.0.1:{port or server.effective_port}")
            server.run()

    def announce(self, address: str) -> None:
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        if path := setup_path():
            self.stdout.write(f"Create the admin with this link, which works once:\n\n    {address}{path}\n")
        self.stdout.write(f"\ntermreview is running at {address}/ (Ctrl-C stops it)")
        self.stdout.flush()


def queue_first_jobs() -> None:
    if settings.CELERY_BROKER_URL == settings.EMBEDDED_BROKER_URL:
        sweep(silence=0)  # All workers were this command's own, so there is no heartbeat to wait for.
    retry_failed_deletions()
    if not kernels_are_compiled():
        send_on_commit(compile_kernels, queue=Queue.EXTRACTION)


def listen(host: str, port: int) -> Any:
    if port not in range(2**16):
        raise InputError(f"There is no port {port}. Choose one from 1 to 65535.")
    proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    try:
        return create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=WEB_THREADS,
            connection_limit=400,
            max_request_body_size=settings.MAX_UPLOAD_BYTES,
            **(proxy if settings.PUBLIC_URL else {}),
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot listen on {host}:{port} ({cause}). Try another --port.") from error
