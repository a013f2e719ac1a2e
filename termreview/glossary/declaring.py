"""Telling the log what was entered in the glossary, so that the two agree and nothing is queued twice."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.contrib.auth.models import User

from termreview.glossary.entries import Entry
from termreview.glossary.following import follow
from termreview.glossary.models import Term
from termreview.projects.models import Project
from termreview.review.decisions import Judgement, record
from termreview.review.models import IN_GLOSSARY, USABLE, Action, Outcome, Pair
from termreview.review.selectors import outcomes_of
from termreview.review.verdicts import Change

Pairs = dict[Pair, Judgement]

UNSTATED = ""


def pairs_of(project: Project, entries: Iterable[Entry]) -> Pairs:
    """Every source term of an entry with each of its translations, or on its own if it has none."""
    pairs: Pairs = {}
    for entry in entries:
        targets = [term for language in project.target_languages for term in entry.terms_in(language)]
        for source in entry.terms_in(project.source_language):
            for judgement in [_judgement(source, target) for target in targets] or [_judgement(source, None)]:
                pairs.setdefault(judgement.pair(project), judgement)
    return pairs


def _judgement(source: Term, target: Term | None) -> Judgement:
    judged = target or source
    return Judgement(
        source=source.text,
        language=target.language if target else "",
        target=target.text if target else "",
        outcome=Outcome.FORBIDDEN if source.forbidden or judged.forbidden else judged.status,
        keys=(source.key, target.key if target else ""),
    )


def declare(
    project: Project, user: User, *, held: Pairs, dropped: Pairs, place: str, settles: bool = False
) -> Action | None:
    """Record what differs from the verdicts: pairs that the glossary now holds, and those it dropped."""
    outcomes = outcomes_of(project, {pair[0] for pair in held | dropped})
    judgements = [
        replace(judgement, outcome=Outcome.PASSED)
        for pair, judgement in dropped.items()
        if outcomes.get(pair) in IN_GLOSSARY
    ]
    judgements += _news(held, outcomes)
    if not judgements:
        return None
    action = record(project=project, user=user, judgements=judgements, place=place, settles=settles)
    # A pair that was in dispute already has not changed, so nothing else would withhold its terms.
    if not settles and (disputed := [pair for pair in held if outcomes.get(pair) == Outcome.DISPUTED]):
        now = outcomes_of(project, {pair[0] for pair in disputed})
        follow(project, [Change(pair, None) for pair in disputed if now[pair] == Outcome.DISPUTED])
    return action


def _news(held: Pairs, outcomes: Mapping[Pair, Outcome]) -> Iterable[Judgement]:
    for pair, judgement in held.items():
        if judgement.outcome == UNSTATED and outcomes.get(pair) not in USABLE:
            yield replace(judgement, outcome=Outcome.PREFERRED)
        elif judgement.outcome not in (UNSTATED, outcomes.get(pair)):
            yield judgement
