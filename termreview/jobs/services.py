"""Starting, doing, cancelling and rescuing jobs."""

import logging
from contextlib import AbstractContextManager, suppress
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from extraction.errors import InputError
from termreview.celery import app, send_on_commit
from termreview.jobs.attempts import Attempt, WithdrawnError, explain, is_disk_full
from termreview.jobs.models import ACTIVE, Job, State
from termreview.jobs.timers import repeating

logger = logging.getLogger(__name__)

MAX_INTERRUPTIONS = 3
GAVE_UP = (
    f"The worker stopped {MAX_INTERRUPTIONS} times in the middle of this job. "
    "It may have run out of memory or disk space; the server’s log may say more."
)


def start(job: Job) -> None:
    """Send a saved, queued job to a worker. Sending it twice does no harm."""
    send_on_commit(perform, job._meta.label, job.pk, job.attempt, queue=job.queue)


def restart(job: Job, **fields: object) -> None:
    """Queue a job again from its beginning, unless someone else just has."""
    row = Attempt(job).row.filter(state=job.state)
    blank = {"stage": "", "progress": 0, "error": "", "interruptions": 0, "finished_at": None}
    if row.update(state=State.QUEUED, attempt=F("attempt") + 1, heartbeat=Now(), **blank | fields):
        job.refresh_from_db()
        start(job)


def cancel(job: Job) -> None:
    """The worker stops at its next report of progress."""
    row = type(job)._default_manager.filter(pk=job.pk, state__in=ACTIVE)
    row.update(state=State.CANCELLED, stage="", finished_at=Now())


@app.task
def perform(model: str, pk: int, number: int) -> None:
    job = apps.get_model(model)._default_manager.filter(pk=pk, attempt=number).first()
    if job is None or not (attempt := Attempt(job)).claim():
        return
    try:
        with repeating(attempt.beat, settings.JOB_SILENCE_SECONDS / 6):
            job.discard_partial_work()
            import_string(job.work)(attempt)
            with suppress(WithdrawnError):
                attempt.finish()  # Unless the work chose its own ending.
    except Exception as error:
        if not attempt.row.filter(state=State.DONE).exists():
            job.discard_partial_work()
        give_up(attempt, error)


def give_up(attempt: Attempt[Job], error: Exception) -> None:
    if not isinstance(error, InputError | WithdrawnError):
        logger.error("%s failed", attempt.job, exc_info=error)
    if isinstance(error, OperationalError | InterfaceError) and not is_disk_full(error):
        return  # The database was away or busy. The sweep will queue the job again.
    with suppress(WithdrawnError):
        attempt.finish(State.FAILED, error=explain(error))


def job_models() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def sweeping() -> AbstractContextManager[None]:
    """Every server and worker sweeps, so that whichever survives does."""
    return repeating(sweep, settings.JOB_SILENCE_SECONDS / 10)


def sweep(silence: float | None = None) -> None:
    """Queue again what a dead worker dropped, and send again what the broker may have lost."""
    silent_since = Now() - timedelta(seconds=settings.JOB_SILENCE_SECONDS if silence is None else silence)
    for model in job_models():
        silent = model._default_manager.filter(state__in=ACTIVE, heartbeat__lt=silent_since)
        for job in list(silent):
            # Unless its worker has just spoken up, or another sweep came first.
            if silent.filter(pk=job.pk, attempt=job.attempt, state=job.state).update(heartbeat=Now()):
                rescue(job)


def rescue(job: Job) -> None:
    if job.state == State.QUEUED:
        start(job)
    elif job.interruptions + 1 < MAX_INTERRUPTIONS:
        restart(job, interruptions=job.interruptions + 1)
    else:
        with suppress(WithdrawnError):
            Attempt(job).finish(State.FAILED, error=GAVE_UP)
            job.discard_partial_work()
