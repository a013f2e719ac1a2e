"""Keeping old decisions attached to their terms when a release changes how spellings are folded."""

from extraction.languages import term_key
from termreview import __version__
from termreview.jobs.batches import BATCH_ROWS
from termreview.projects.models import Project
from termreview.review.models import Comment, Decision
from termreview.review.verdicts import refresh, take_turn
from termreview.runs.hooks import hooks_named


def rekey(project: Project) -> None:
    """Work out every key again from the text that was judged, once for each release."""
    workbench = take_turn(project)
    if workbench.keyed_by == __version__:
        return
    for hook in hooks_named("keys_outdated"):
        hook(project)
    for comment in Comment.objects.filter(project=project):
        comment.source_key = term_key(comment.source, project.source_language)
        comment.save(update_fields=["source_key"])
    moved = sorted(_rekey_decisions(project))
    for start in range(0, len(moved), BATCH_ROWS):
        refresh(project, moved[start : start + BATCH_ROWS])
    workbench.keyed_by = __version__
    workbench.save(update_fields=["keyed_by"])


def _rekey_decisions(project: Project) -> set[str]:
    """The old and new source keys of the decisions that moved."""
    moved = set()
    for decision in Decision.objects.filter(project=project).defer("evidence"):
        before = decision.pair
        decision.source_key = term_key(decision.source, project.source_language)
        decision.target_key = decision.target and term_key(decision.target, decision.language)
        if decision.pair != before:
            decision.save(update_fields=["source_key", "target_key"])
            moved |= {before[0], decision.source_key}
    return moved
