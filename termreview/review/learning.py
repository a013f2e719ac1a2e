"""Asking for a fresh ranking once enough has been decided. A worker does it, so no reviewer waits."""

from datetime import timedelta

from django.utils import timezone

from extraction.learning import lesson_size
from termreview.celery import send_on_commit
from termreview.projects.models import Project
from termreview.review.models import Ranking
from termreview.review.tasks import rerank

# After this long, a request is taken to have been lost with its worker or broker.
PATIENCE = timedelta(seconds=30)


def note_decisions(project: Project, count: int) -> None:
    for ranking in Ranking.objects.filter(run__project=project, run__is_current=True).defer("upcoming"):
        ranking.decided += count
        ranking.save(update_fields=["decided"])
        if ranking.decided - ranking.learnt >= lesson_size(ranking.learnt):
            request_ranking(ranking)


def request_ranking(ranking: Ranking) -> None:
    now = timezone.now()
    if ranking.requested_at is None or now - ranking.requested_at > PATIENCE:
        Ranking.objects.filter(pk=ranking.pk).update(requested_at=now)
        send_on_commit(rerank, ranking.pk)
