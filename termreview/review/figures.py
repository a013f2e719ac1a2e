"""How far the review has come, and how well the reviewers agree."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef

from termreview.projects.models import Project
from termreview.review.models import USABLE, Action, Decision, Outcome, Ranking, Verdict
from termreview.runs.models import Run

RECENT_CARDS = 50


@dataclass(frozen=True)
class Progress:
    run: Run
    accepted: int
    rejected: int
    recent_rate: float | None
    """The share of the latest cards that were accepted."""
    good_terms_left: int | None

    @property
    def done(self) -> float:
        return self.accepted / max(self.accepted + (self.good_terms_left or 0), 1)


@dataclass(frozen=True)
class Agreement:
    """Of the pairs that two people judged blind, how many were accepted by neither, by one and by both."""

    neither: int
    one: int
    both: int

    @property
    def pairs(self) -> int:
        return self.neither + self.one + self.both

    @property
    def observed(self) -> float | None:
        return 1 - self.one / self.pairs if self.pairs else None

    @property
    def kappa(self) -> float | None:
        """Fleiss's, since the two judges differ from pair to pair. Undefined if every answer was the same."""
        accepts, rejects = 2 * self.both + self.one, 2 * self.neither + self.one
        return 1 - 2 * self.one * self.pairs / (accepts * rejects) if accepts and rejects else None


def progress(run: Run) -> Progress:
    verdicts = Verdict.objects.filter(project=run.project_id)
    left = Ranking.objects.filter(run=run).values_list("good_terms_left", flat=True).first()
    rejections = verdicts.filter(outcome__in=[Outcome.WRONG, Outcome.NOT_A_TERM])
    return Progress(
        run,
        accepted=verdicts.filter(outcome__in=USABLE, language=run.target_language).count(),
        rejected=rejections.filter(language__in=[run.target_language, ""]).count(),
        recent_rate=_recent_rate(run),
        # Two significant figures are all that the estimate deserves.
        good_terms_left=None if left is None else round(float(f"{left:.2g}")),
    )


def _recent_rate(run: Run) -> float | None:
    decisions = Decision.objects.filter(action=OuterRef("pk"))
    cards = Action.objects.filter(
        ~Exists(decisions.filter(outcome=Outcome.SKIPPED)),
        project=run.project_id,
        place=Action.Place.CARD,
        language=run.target_language,
        undone_at=None,
    ).annotate(accepted=Exists(decisions.filter(outcome__in=USABLE)))
    recent = list(cards.order_by("-id").values_list("accepted", flat=True)[:RECENT_CARDS])
    return sum(recent) / len(recent) if recent else None


def agreement(project: Project) -> Agreement:
    twice = Verdict.objects.filter(project=project, blind_accepts__isnull=False)
    counts = dict(twice.values_list("blind_accepts").annotate(Count("id")))
    return Agreement(*(counts.get(accepts, 0) for accepts in range(3)))
