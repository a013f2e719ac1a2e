"""Has a new run's figures ready before anyone asks for them."""

from termreview.gold.evaluating import default_gold_set, evaluation_of
from termreview.gold.subjects import subject_of_run
from termreview.runs.models import Run


def current_run_changed(run: Run) -> None:
    if gold_set := default_gold_set(run.project, run.target_language):
        evaluation_of(subject_of_run(run), gold_set)
