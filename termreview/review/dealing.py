"""Handing out cards, so that reviewers who work at once each get their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from extraction.learning import CARDS_IN_HAND
from termreview.review.models import Claim, Decision, Outcome, Ranking, Verdict
from termreview.review.selectors import open_candidates
from termreview.review.verdicts import take_turn
from termreview.runs.models import Candidate, Run

CLAIM_LASTS = timedelta(minutes=10)
MOST_PAIRS = 120
WITH_SPARES = 15 * CARDS_IN_HAND
"""Enough to fill a hand even if a whole team claims cards in the same instant."""


@dataclass(frozen=True)
class Deal:
    kept: list[str]
    new: list[str]


def deal(run: Run, user: User, holding: Sequence[str]) -> Deal:
    """Renew the claims on the cards that the user holds, and fill up the hand. Cards are source keys."""
    claims = Claim.objects.filter(project=run.project_id, language=run.target_language)
    taken = claims.filter(expires_at__gt=timezone.now()).exclude(user=user)
    available = open_candidates(run, user.pk).filter(
        ~Exists(taken.filter(source_key=OuterRef("source_key"))),
        ~Exists(skips(run, user).filter(source_key=OuterRef("source_key"))),
    )
    # With nothing in hand the page has just been loaded, and gets back the cards that it had.
    before = holding or list(claims.filter(user=user).order_by("id").values_list("source_key", flat=True))
    wanted = _among(available, before)
    sources = _next_terms(run, user, available)
    while len(wanted) < WITH_SPARES and (more := next(sources, None)) is not None:
        wanted = list(dict.fromkeys(wanted + more))
    # The search is done before taking the turn, so that other writers wait only for this.
    with transaction.atomic():
        take_turn(run.project)
        claims.exclude(pk__in=taken).delete()
        lost = set(claims.values_list("source_key", flat=True))
        hand = [key for key in wanted if key not in lost][:CARDS_IN_HAND]
        Claim.objects.bulk_create(_claim(run, user, key) for key in hand)
    return Deal([key for key in hand if key in holding], [key for key in hand if key not in holding])


def _claim(run: Run, user: User, key: str) -> Claim:
    expiry = timezone.now() + CLAIM_LASTS
    return Claim(
        project=run.project, language=run.target_language, source_key=key, user=user, expires_at=expiry
    )


def skips(run: Run, user: User) -> QuerySet[Decision]:
    return Decision.objects.filter(
        project=run.project_id,
        outcome=Outcome.SKIPPED,
        user=user,
        language=run.target_language,
        action__undone_at=None,
    )


def _next_terms(run: Run, user: User, available: QuerySet[Candidate]) -> Iterator[list[str]]:
    """Second opinions, then the learnt order, and the run's own order for as long as there is none."""
    awaited = Verdict.objects.filter(project=run.project_id, awaits_second=True).exclude(user=user)
    yield _first_terms(available.filter(source_key__in=awaited.values("source_key")))
    upcoming = Ranking.objects.filter(run=run).values_list("upcoming", flat=True).first() or []
    for start in range(0, len(upcoming), MOST_PAIRS):
        ranks = upcoming[start : start + MOST_PAIRS]
        keys = dict(available.filter(rank__in=ranks).order_by().values_list("rank", "source_key"))
        yield [keys[rank] for rank in ranks if rank in keys]
    yield _first_terms(available[: 3 * MOST_PAIRS], ordered=True)


def _first_terms(candidates: QuerySet[Candidate], ordered: bool = False) -> list[str]:
    # Sorting in SQL would tempt the planner to walk the whole run in rank order.
    rows = (candidates if ordered else candidates.order_by()[:MOST_PAIRS]).values_list("rank", "source_key")
    return [key for _, key in sorted(rows)]


def _among(available: QuerySet[Candidate], keys: Sequence[str]) -> list[str]:
    still_open = set(available.filter(source_key__in=keys).order_by().values_list("source_key", flat=True))
    return [key for key in dict.fromkeys(keys) if key in still_open]
