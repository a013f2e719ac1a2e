from termreview.celery import app
from termreview.jobs.models import State
from termreview.runs.models import Run


@app.task
def erase_run(pk: int, attempt: int) -> None:
    """If this message is lost, the run stays listed as cancelled, and can be deleted again."""
    doomed = Run.objects.filter(pk=pk, attempt=attempt, state=State.CANCELLED)
    if run := doomed.first():
        run.discard_partial_work()
        doomed.delete()
