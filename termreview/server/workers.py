"""The worker processes that `serve` looks after."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from termreview.celery import Queue
from termreview.jobs.timers import repeating

logger = logging.getLogger(__name__)


def spawn(queue: Queue) -> subprocess.Popen[bytes]:
    # The worker imports from exactly where this process does, whatever the current folder holds.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "termreview", "worker", "--queues", queue, "--exit-with-parent"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        process_group=0,  # Ctrl-C reaches the server alone, which then stops its workers.
    )


@contextmanager
def supervised_workers(queues: Sequence[Queue]) -> Iterator[None]:
    """One process for each queue, replaced if it dies."""
    processes = {queue: spawn(queue) for queue in queues}
    lock = threading.Lock()

    def replace_dead_workers() -> None:
        with lock:
            for queue, process in processes.items():
                if process.poll() is not None:
                    logger.warning(
                        "The %s worker ended with code %s. Starting another.", queue, process.returncode
                    )
                    processes[queue] = spawn(queue)

    try:
        with repeating(replace_dead_workers, seconds=1):
            yield
    finally:
        with lock:
            while processes:
                _, process = processes.popitem()
                process.kill()  # Safe at any moment: the sweep queues an unfinished job again.
                process.communicate()


def exit_with_parent() -> None:
    """End this process when its input closes, which happens however the parent dies."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
