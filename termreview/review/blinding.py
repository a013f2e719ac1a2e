"""Keeping the first answer on a blind term from those who may give the second."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from termreview.projects.access import ProjectRequest
from termreview.projects.models import Project, Role
from termreview.review.models import Decision, Outcome, Verdict


def kept_from(request: ProjectRequest) -> QuerySet[Verdict]:
    """The verdicts whose terms this visitor must see as unjudged. Viewers never judge, so they see all."""
    if request.role < Role.REVIEWER:
        return Verdict.objects.none()
    return _awaiting(request.project, request.user)


def terms_kept_from(request: ProjectRequest, language: str) -> set[str]:
    return set(kept_from(request).filter(language__in=(language, "")).values_list("source_key", flat=True))


def _awaiting(project: Project, user: User) -> QuerySet[Verdict]:
    # A pair that the first reviewer typed is on no card, so its wait ends when the term is judged again.
    seconds = Decision.objects.filter(
        Q(blind=True) | Q(user=user),
        Q(language=OuterRef("language")) | Q(language=""),
        ~Q(outcome=Outcome.SKIPPED),
        ~Q(user=OuterRef("user")),
        project=project,
        source_key=OuterRef("source_key"),
        action__undone_at=None,
    )
    return Verdict.objects.filter(~Exists(seconds), project=project, awaits_second=True).exclude(user=user)
