"""Writing to the log. Every way of judging ends in `record`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict
from uuid import UUID, uuid4
from zlib import crc32

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from extraction.languages import term_key
from termreview.projects.models import Project
from termreview.review.learning import note_decisions
from termreview.review.models import Action, Decision, Outcome, Pair
from termreview.review.verdicts import refresh, take_turn


class Evidence(TypedDict, total=False):
    """What the glossary takes from the corpus. It is kept with the decision, since runs are disposable."""

    part_of_speech: str
    source_context: str
    target_context: str
    source_long_form: str
    target_long_form: str


@dataclass(frozen=True, kw_only=True)
class Judgement:
    source: str
    language: str = ""
    target: str = ""
    outcome: str
    keys: tuple[str, str] | None = None
    """The keys of the source and the target, where they are already known."""
    evidence: Evidence = field(default_factory=Evidence)

    def pair(self, project: Project) -> Pair:
        source_key, target_key = self.keys or (
            term_key(self.source, project.source_language),
            self.target and term_key(self.target, self.language),
        )
        return source_key, self.language, target_key


def record(
    *,
    project: Project,
    user: User,
    judgements: Sequence[Judgement],
    place: str = Action.Place.TABLE,
    token: UUID | None = None,
    settles: bool = False,
) -> Action:
    """Store judgements as one action. A token that has been seen before stores nothing."""
    decisions = [_decision(project, user, judgement, settles) for judgement in judgements]
    with transaction.atomic():
        workbench = take_turn(project)
        if token and (known := Action.objects.filter(token=token).first()):
            return known
        action = Action.objects.create(
            project=project, user=user, place=place, language=judgements[0].language, token=token or uuid4()
        )
        for decision in decisions:
            decision.action = action
            decision.blind = place == Action.Place.CARD and is_blind(
                decision.source_key, workbench.blind_share
            )
        Decision.objects.bulk_create(decisions)
        _follow(project, {decision.source_key for decision in decisions})
    return action


@transaction.atomic
def undo(*, project: Project, user: User, token: UUID) -> None:
    """Withdraw one of the user's own actions. Its decisions stay in the history."""
    take_turn(project)
    own = Action.objects.filter(project=project, user=user, token=token, undone_at=None)
    if own.update(undone_at=timezone.now()):
        _follow(
            project, set(Decision.objects.filter(action__token=token).values_list("source_key", flat=True))
        )


def bring_back_skipped(*, project: Project, user: User, language: str) -> None:
    skips = Decision.objects.filter(project=project, outcome=Outcome.SKIPPED, user=user, language=language)
    Action.objects.filter(pk__in=skips.values("action"), undone_at=None).update(undone_at=timezone.now())


def is_blind(source_key: str, share: int) -> bool:
    return crc32(source_key.encode()) % 100 < share


def _follow(project: Project, source_keys: set[str]) -> None:
    refresh(project, source_keys)
    note_decisions(project, len(source_keys))


def _decision(project: Project, user: User, judgement: Judgement, settles: bool) -> Decision:
    source_key, language, target_key = judgement.pair(project)
    decision = Decision(
        project=project,
        user=user,
        source=judgement.source,
        source_key=source_key,
        outcome=judgement.outcome,
        settles=settles,
        evidence=judgement.evidence,
    )
    if judgement.outcome != Outcome.NOT_A_TERM:
        decision.language, decision.target, decision.target_key = language, judgement.target, target_key
    return decision
