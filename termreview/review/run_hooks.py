from termreview.review.learning import request_ranking
from termreview.review.models import Ranking
from termreview.review.rekeying import rekey
from termreview.runs.models import Run


def current_run_changed(run: Run) -> None:
    rekey(run.project)
    request_ranking(Ranking.objects.get_or_create(run=run)[0])
