"""Turning an extraction into a finished run. Nothing of it shows until all of it is stored."""

import json
from collections.abc import Sequence

import pandas as pd
from django.db import connection, transaction

from extraction.corpus import Corpus
from extraction.progress import Progress, silent
from extraction.result import Extraction
from termreview import __version__
from termreview.jobs.attempts import Attempt
from termreview.jobs.batches import BATCH_ROWS, giving_way, insert_rows
from termreview.jobs.models import State
from termreview.projects.models import Project
from termreview.runs import hooks
from termreview.runs.data import RunData
from termreview.runs.models import Candidate, Run

STAGE = "Saving the candidates"


def store_result(
    attempt: Attempt[Run],
    corpus: Corpus,
    extraction: Extraction,
    *,
    known_pairs: Sequence[tuple[str, str]] = (),
    current: bool = True,
    progress: Progress = silent,
) -> None:
    candidates = extraction.candidates
    progress(STAGE, 0)
    RunData(attempt.job).write(corpus, extraction, known_pairs)
    for start in range(0, len(candidates), BATCH_ROWS):
        progress(STAGE, start / len(candidates))
        insert_candidates(attempt, candidates.iloc[start : start + BATCH_ROWS])
    if connection.vendor == "postgresql":
        # Until it has counted them, the planner takes a new run for one row, and scans all of it for a card.
        connection.cursor().execute(f"ANALYZE {Candidate._meta.db_table} (run_id, rank)")
    with transaction.atomic():
        attempt.finish(
            version=__version__,
            evidence=list(extraction.evidence),
            segment_count=len(corpus.source.sentences),
            candidate_count=len(candidates),
            shortlist_count=int(candidates["shortlisted"].sum()),
        )
        if current:
            make_current(attempt.job)


def store_run(
    project: Project, corpus: Corpus, extraction: Extraction, *, current: bool = True, **fields: object
) -> Run:
    """Store a result that was made elsewhere, such as another tool's list. `fields` are the run's."""
    run = Run.objects.create(project=project, state=State.RUNNING, **fields)
    store_result(Attempt(run), corpus, extraction, current=current)
    return run


def insert_candidates(attempt: Attempt[Run], batch: pd.DataFrame) -> None:
    batch = batch.assign(
        run_id=attempt.job.pk,
        rank=batch.index,
        shortlisted=batch["shortlisted"].astype(bool),
        source_variants=batch["source_variants"].map(json.dumps),
        target_variants=batch["target_variants"].map(json.dumps),
    )
    columns = [field.attname for field in Candidate._meta.fields if not field.primary_key]
    rows = list(zip(*(batch[name].tolist() for name in columns), strict=True))
    with giving_way(), attempt.writing():
        insert_rows(Candidate, columns, rows)


@transaction.atomic
def make_current(run: Run) -> None:
    """Put this run under review, in place of the one for the same language."""
    project = Project.objects.select_for_update(no_key=True).get(pk=run.project_id)
    project.runs.filter(target_language=run.target_language, is_current=True).update(is_current=False)
    run.is_current = True
    run.save(update_fields=["is_current"])
    hooks.current_run_changed(run)
