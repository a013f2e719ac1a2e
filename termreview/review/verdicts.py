"""Keeping the table of verdicts in step with the log."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from termreview import __version__
from termreview.projects.models import Project
from termreview.review.models import Decision, Pair, Verdict, Workbench
from termreview.review.opinions import resolve
from termreview.runs.hooks import hooks_named


@dataclass(frozen=True)
class Change:
    pair: Pair
    verdict: Verdict | None
    """None if the pair is open again."""


def take_turn(project: Project) -> Workbench:
    """Wait for the project's other writers. The turn lasts until the transaction ends."""
    return Workbench.objects.select_for_update().get_or_create(
        project=project, defaults={"keyed_by": __version__}
    )[0]


def standing_decisions(project: Project, source_keys: Collection[str]) -> dict[str, list[Decision]]:
    decisions = Decision.objects.filter(project=project, source_key__in=source_keys, action__undone_at=None)
    by_term = defaultdict(list)
    for decision in sorted(decisions, key=lambda decision: decision.pk):
        by_term[decision.source_key].append(decision)
    return by_term


def refresh(project: Project, source_keys: Collection[str]) -> None:
    """Work out these source terms' verdicts afresh. The caller holds the turn."""
    stored = Verdict.objects.filter(project=project, source_key__in=source_keys)
    before = {
        row[:3]: row[3] for row in stored.values_list("source_key", "language", "target_key", "outcome")
    }
    after = [verdict for log in standing_decisions(project, source_keys).values() for verdict in resolve(log)]
    if before:
        stored.delete()
    Verdict.objects.bulk_create(after)
    changes = [
        Change(verdict.pair, verdict)
        for verdict in after
        if before.pop(verdict.pair, None) != verdict.outcome
    ]
    changes += [Change(pair, None) for pair in before]
    for hook in hooks_named("verdicts_changed") if changes else ():
        hook(project, changes)
