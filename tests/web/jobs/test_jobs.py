"""The hand-overs between workers, step by step. tests/operation does the same with real processes."""

import time

import pytest

from extraction.corpus import ParallelCorpus, Side
from termreview.jobs import services as jobs
from termreview.jobs.attempts import Attempt, WithdrawnError
from termreview.jobs.batches import BATCH_ROWS
from termreview.jobs.models import State
from termreview.runs.models import Run
from termreview.runs.storing import store_result
from tests.fixtures.runs import extraction_of

CORPUS = ParallelCorpus(Side("fr", ["Un mot."]), Side("en", ["A word."]))


@pytest.fixture
def queued(project):
    return project.runs.create(target_language="en")


def claimed(run):
    attempt = Attempt(Run.objects.get(pk=run.pk))
    assert attempt.claim()
    return attempt


def sweep_after_silence(run):
    """With the heartbeat as the database wrote it: SQLite's own clock has another format than Python's."""
    time.sleep(0.01)
    jobs.sweep(silence=0)
    run.refresh_from_db()


def test_only_one_worker_wins_a_job(queued):
    assert [Attempt(queued).claim() for _ in range(2)] == [True, False]


def test_a_live_job_is_left_alone(queued):
    claimed(queued)
    jobs.sweep()
    queued.refresh_from_db()
    assert (queued.state, queued.attempt) == (State.RUNNING, 0)


def test_a_worker_that_was_taken_for_dead_can_neither_write_nor_discard(queued):
    stale = claimed(queued)
    sweep_after_silence(queued)
    store_result(claimed(queued), CORPUS, extraction_of([("mot", "word")], []))
    with pytest.raises(WithdrawnError):
        store_result(stale, CORPUS, extraction_of([("vieux", "old")], []))
    stale.job.discard_partial_work()
    assert [candidate.source for candidate in queued.candidates.all()] == ["mot"]
    assert queued.folder.exists()


def test_a_run_that_is_cancelled_while_being_stored_never_shows(queued, project):
    def cancel_halfway(stage, done):
        if done:
            jobs.cancel(queued)

    attempt = claimed(queued)
    extraction = extraction_of([(f"mot {n}", "word") for n in range(BATCH_ROWS + 1)], [])
    with pytest.raises(WithdrawnError):
        store_result(attempt, CORPUS, extraction, progress=cancel_halfway)
    assert (queued.candidates.count(), project.runs.finished().count()) == (BATCH_ROWS, 0)
    attempt.job.discard_partial_work()
    assert (queued.candidates.count(), queued.folder.exists()) == (0, False)


def test_a_job_that_keeps_killing_its_worker_stops_with_a_reason(queued):
    states = []
    for _ in range(3):
        claimed(queued)
        sweep_after_silence(queued)
        states.append(queued.state)
    assert states == [State.QUEUED, State.QUEUED, State.FAILED]
    assert "stopped 3 times" in queued.error
