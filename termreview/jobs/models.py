from pathlib import Path
from shutil import rmtree
from typing import ClassVar

from django.db import models
from django.utils import timezone

from termreview.celery import Queue


class State(models.TextChoices):
    QUEUED = "queued", "Waiting"
    RUNNING = "running", "Running"
    ASKING = "asking", "Needs an answer"
    DONE = "done", "Done"
    FAILED = "failed", "Failed"
    CANCELLED = "cancelled", "Cancelled"


ACTIVE = (State.QUEUED, State.RUNNING)


class Job(models.Model):
    """A row that a worker carries from QUEUED to an end. The row is the truth: messages only point at it."""

    queue: ClassVar[Queue]
    work: ClassVar[str]
    """The dotted path of the function that does the job, given its `Attempt`."""

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)
    """Rises whenever the job is queued again, which voids the writes of any earlier worker."""
    interruptions = models.PositiveIntegerField(default=0)
    heartbeat = models.DateTimeField(default=timezone.now)
    stage = models.TextField(blank=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_done(self) -> bool:
        return self.state == State.DONE

    @property
    def can_retry(self) -> bool:
        return self.state in (State.FAILED, State.CANCELLED)

    def discard_partial_work(self) -> None:
        """Remove what this attempt and earlier ones wrote. Called before the work, and if it fails."""


class JobWithFiles(Job):
    """Each attempt writes to a folder of its own, so that a stale worker cannot spoil the next one's."""

    class Meta:
        abstract = True

    @property
    def attempts_folder(self) -> Path:
        raise NotImplementedError

    @property
    def folder(self) -> Path:
        return self.attempts_folder / str(self.attempt)

    def discard_partial_work(self) -> None:
        for attempt in range(self.attempt + 1):
            rmtree(self.attempts_folder / str(attempt), ignore_errors=True)
