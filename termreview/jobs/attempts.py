"""One worker's hold on one job. Every write is conditional on that hold, so a stale worker does no harm."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from extraction.errors import InputError
from termreview.jobs.models import Job, State

JobType = TypeVar("JobType", bound=Job)

REPORT_EVERY_SECONDS = 0.5


class WithdrawnError(Exception):
    """The job was cancelled, deleted or given to another worker."""


class Attempt(Generic[JobType]):
    def __init__(self, job: JobType) -> None:
        self.job = job
        self.stage = ""
        self.reported_at = 0.0

    @property
    def row(self) -> QuerySet[JobType]:
        return type(self.job)._default_manager.filter(pk=self.job.pk, attempt=self.job.attempt)

    def claim(self) -> bool:
        """Whether this worker, of all that got the message, has the job."""
        return bool(
            self.row.filter(state=State.QUEUED).update(state=State.RUNNING, heartbeat=Now(), started_at=Now())
        )

    def update(self, **fields: object) -> None:
        if not self.row.filter(state=State.RUNNING).update(heartbeat=Now(), **fields):
            raise WithdrawnError

    def progress(self, stage: str, done: float) -> None:
        """An `extraction.progress.Progress`, and the point at which cancelling takes effect."""
        if stage != self.stage or time.monotonic() - self.reported_at > REPORT_EVERY_SECONDS:
            self.stage, self.reported_at = stage, time.monotonic()
            self.update(stage=stage, progress=done)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that only the job's rightful worker can open."""
        with transaction.atomic():
            self.update()
            yield

    def finish(self, state: State = State.DONE, **fields: object) -> None:
        self.update(state=state, stage="", finished_at=Now(), **fields)
        self.job.refresh_from_db()

    def beat(self) -> None:
        """Show that the worker lives, even through a long stage that reports nothing."""
        self.row.filter(state=State.RUNNING).update(heartbeat=Now())


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    # SQLite, PostgreSQL and numpy each say it in words alone.
    return any(words in str(error) for words in ("disk is full", "No space left", "Not enough free space"))


def explain(error: Exception) -> str:
    """Why a job failed, in words for its page."""
    if isinstance(error, InputError):
        return str(error)
    if is_disk_full(error):
        return "The server’s disk is full. Free some space, then try again."
    if isinstance(error, MemoryError):
        return "The server ran out of memory."
    return f"Something went wrong ({type(error).__name__}: {error}). The server’s log has the details."
