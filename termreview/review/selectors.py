"""Reading where the review stands."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from termreview.projects.models import Project
from termreview.review.models import USABLE, Action, Outcome, Pair, Verdict
from termreview.runs.models import Candidate, Run


def runs_under_review(project: Project) -> list[Run]:
    """In the order of the project's languages, as every page lists them."""
    places = {code: place for place, code in enumerate(project.target_languages)}
    return sorted(project.runs.current(), key=lambda run: places.get(run.target_language, len(places)))


def accepted_pairs(project: Project, language: str) -> list[tuple[str, str]]:
    """Preferred and admitted pairs. For one language alone, `language` and the targets are empty."""
    verdicts = verdicts_in(project.pk, language).filter(outcome__in=USABLE).order_by("decision")
    return list(verdicts.values_list("decision__source", "decision__target"))


def verdicts_in(project_id: int, language: str) -> QuerySet[Verdict]:
    """The verdicts that bear on one target language."""
    return Verdict.objects.filter(Q(language=language) | Q(outcome=Outcome.NOT_A_TERM), project=project_id)


def open_candidates(run: Run, user_id: int) -> QuerySet[Candidate]:
    """What this user has yet to judge: pairs with no verdict, and those that await a second opinion."""
    of_term = Verdict.objects.filter(project=run.project_id, source_key=OuterRef("source_key"))
    closing = of_term.exclude(Q(awaits_second=True) & ~Q(user=user_id))
    return run.candidates.filter(
        ~Exists(closing.filter(language=run.target_language, target_key=OuterRef("target_key"))),
        ~Exists(closing.filter(language="", target_key="", outcome=Outcome.NOT_A_TERM)),
    )


def disputes(project: Project) -> QuerySet[Verdict]:
    return Verdict.objects.filter(project=project, outcome=Outcome.DISPUTED)


def dispute_notice(action: Action) -> str:
    """What to tell someone whose action is at odds with another person's; empty if it is not."""
    judged = action.decisions.exclude(outcome=Outcome.SKIPPED).values("source_key")
    disputed = Verdict.objects.filter(project=action.project_id, source_key__in=judged).select_related(
        "decision"
    )
    pairs = [verdict.decision for verdict in disputed if verdict.outcome == Outcome.DISPUTED]
    if not pairs:
        return ""
    others = f" and {len(pairs) - 1} more" if len(pairs) > 1 else ""
    return (
        f"Someone else judged “{pairs[0]}”{others} differently. Both views are kept for a manager to settle."
    )


def last_action(project: Project, user: User, place: str) -> Action | None:
    """The action that an Undo button there would withdraw."""
    own = Action.objects.filter(project=project, user=user, place=place, undone_at=None)
    return own.order_by("id").last()


def outcomes_of(project: Project, source_keys: Collection[str]) -> dict[Pair, Outcome]:
    verdicts = Verdict.objects.filter(project=project, source_key__in=source_keys)
    return {verdict.pair: Outcome(verdict.outcome) for verdict in verdicts}
