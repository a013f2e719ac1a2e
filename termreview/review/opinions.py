"""How the decisions on one source term add up to verdicts. Nothing here touches the database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from termreview.review.models import IN_GLOSSARY, LEFT_OUT, USABLE, WHOLE_TERM, Decision, Outcome, Verdict

Opinions = dict[tuple[str, str], dict[int | None, Decision]]
"""For each target language and target key, what each person last said."""


def resolve(decisions: Sequence[Decision]) -> list[Verdict]:
    """Take a source term's standing decisions, oldest first, and give one unsaved verdict for each pair."""
    opinions = current_opinions(decisions)
    blind = current_opinions(decision for decision in decisions if decision.blind)
    people = {user for by_user in opinions.values() for user in by_user}
    verdicts = []
    for pair, by_user in opinions.items():
        latest = max(by_user.values(), key=lambda decision: decision.pk)
        said = views_on(pair, opinions)
        alone = len(people if latest.outcome == Outcome.NOT_A_TERM else said) == 1
        verdicts.append(
            Verdict(
                project_id=latest.project_id,
                source_key=latest.source_key,
                language=latest.language,
                target_key=latest.target_key,
                decision=latest,
                user_id=latest.user_id,
                outcome=latest.outcome if _agree(said) else Outcome.DISPUTED,
                awaits_second=latest.blind and alone,
                blind_accepts=_accepts_of_two(views_on(pair, blind)),
            )
        )
    return verdicts


def current_opinions(decisions: Iterable[Decision]) -> Opinions:
    """People replace their own earlier decisions. Only a manager who settles replaces those of others."""
    opinions: Opinions = defaultdict(dict)
    for decision in decisions:
        if decision.outcome == Outcome.SKIPPED:
            continue
        for by_user in opinions.values():
            for user, earlier in list(by_user.items()):
                if (decision.settles or user == decision.user_id) and _replaces(decision, earlier):
                    del by_user[user]
        opinions[decision.translation][decision.user_id] = decision
    return {pair: by_user for pair, by_user in opinions.items() if by_user}


def views_on(pair: tuple[str, str], opinions: Opinions) -> list[Decision]:
    """Each person's view of a pair. Whoever said “not a term” has rejected all its translations."""
    whole_term = opinions.get(WHOLE_TERM, {})
    against = {user: said for user, said in whole_term.items() if said.outcome == Outcome.NOT_A_TERM}
    return list((opinions.get(pair, {}) | against).values())


def _replaces(later: Decision, earlier: Decision) -> bool:
    return (
        later.translation == earlier.translation
        or later.outcome == Outcome.NOT_A_TERM
        or (earlier.outcome == Outcome.NOT_A_TERM and later.outcome in IN_GLOSSARY)
    )


def _agree(views: Sequence[Decision]) -> bool:
    outcomes = {view.outcome for view in views}
    return len(outcomes) == 1 or outcomes <= set(LEFT_OUT)


def _accepts_of_two(views: Sequence[Decision]) -> int | None:
    return sum(view.outcome in USABLE for view in views[:2]) if len(views) > 1 else None
