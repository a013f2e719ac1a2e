"""Who said what: the two sides of a disagreement, and the story of one term."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import prefetch_related_objects

from extraction.errors import InputError
from termreview.projects.models import Project
from termreview.review.decisions import Evidence, Judgement, record
from termreview.review.models import IN_GLOSSARY, Action, Decision, Outcome, Verdict
from termreview.review.opinions import current_opinions, views_on
from termreview.review.selectors import disputes
from termreview.review.verdicts import standing_decisions, take_turn


@dataclass(frozen=True)
class Dispute:
    views: list[Decision]

    @property
    def lead(self) -> Decision:
        """The view that would put the pair in the glossary. Every disagreement has one."""
        return next(view for view in self.views if view.outcome in IN_GLOSSARY)


def with_views(project: Project, disputed: Iterable[Verdict]) -> list[Dispute]:
    disputed = list(disputed)
    logs = standing_decisions(project, {verdict.source_key for verdict in disputed})
    found = [
        Dispute(views_on(each.translation, current_opinions(logs[each.source_key]))) for each in disputed
    ]
    prefetch_related_objects([view for dispute in found for view in dispute.views], "user")
    return found


@transaction.atomic
def settle(*, project: Project, user: User, decision: Decision, outcome: str) -> Action:
    """End the disagreement over the pair that `decision` is about."""
    take_turn(project)
    source_key, language, target_key = decision.pair
    if not disputes(project).filter(source_key=source_key, language=language, target_key=target_key).exists():
        raise InputError(f"“{decision}” is no longer in dispute.")
    judgement = Judgement(
        source=decision.source,
        language=language,
        target=decision.target,
        outcome=outcome,
        keys=(source_key, target_key),
        evidence=decision.evidence if outcome in IN_GLOSSARY else Evidence(),
    )
    return record(
        project=project, user=user, judgements=[judgement], place=Action.Place.SETTLEMENT, settles=True
    )


def log_of(project: Project, source_key: str) -> list[Decision]:
    """Everything that was ever decided about a source term, newest first."""
    log = Decision.objects.filter(project=project, source_key=source_key).exclude(outcome=Outcome.SKIPPED)
    return list(log.select_related("user", "action").order_by("-id"))
