from termreview.celery import app
from termreview.review.catalogue import catalogue
from termreview.review.models import Ranking

UPCOMING = 500


@app.task
def rerank(run_id: int) -> None:
    """Order what is left of a run by all that has been decided."""
    ranking = Ranking.objects.select_related("run__project").filter(run=run_id).first()
    if ranking is None:
        return
    candidates = catalogue(ranking.run)
    forecast = candidates.queue.forecast(candidates.answers())
    Ranking.objects.filter(run=run_id).update(
        upcoming=forecast.upcoming[:UPCOMING].tolist(),
        good_terms_left=forecast.good_terms_left,
        learnt=ranking.decided,
        requested_at=None,
    )
