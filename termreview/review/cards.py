"""What a card shows, and what an answer to it means."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from django.contrib.auth.models import User

from termreview.review.decisions import Evidence, Judgement
from termreview.review.models import IN_GLOSSARY, Comment, Outcome, Verdict
from termreview.review.selectors import open_candidates
from termreview.runs.data import Context, RunData
from termreview.runs.models import Candidate, Run

MOST_TRANSLATIONS = 9
MOST_CONTEXTS = 4


@dataclass(frozen=True)
class Translation:
    candidate: Candidate
    contexts: list[Context]

    @property
    def share(self) -> float:
        """Of the source term's occurrences, those that are translated this way."""
        return min(1, self.candidate.frequency / max(self.candidate.source_frequency, 1))


@dataclass(frozen=True)
class Card:
    translations: list[Translation]
    more_translations: int
    verdicts: list[Verdict]
    """Earlier verdicts on the term. Like its comments, they are kept from a blind second reviewer."""
    comments: list[Comment]
    is_blind: bool
    has_preferred: bool

    @property
    def lead(self) -> Candidate:
        return self.translations[0].candidate


@dataclass(frozen=True)
class Choice:
    key: str
    """The target key of the translation on the card."""
    target: str
    """Its text, or the reviewer's correction."""
    outcome: str


def cards(run: Run, user: User, source_keys: Sequence[str]) -> list[Card]:
    of_terms = {"project": run.project_id, "source_key__in": source_keys}
    candidates = open_candidates(run, user.pk).filter(source_key__in=source_keys).order_by()
    verdicts = Verdict.objects.filter(**of_terms).select_related("decision")
    comments = Comment.objects.filter(**of_terms).select_related("user").order_by("id")
    data = RunData(run)
    made = []
    for key in source_keys:
        pairs = sorted((each for each in candidates if each.source_key == key), key=attrgetter("rank"))
        known = [verdict for verdict in verdicts if verdict.source_key == key]
        here = [verdict for verdict in known if verdict.language in (run.target_language, "")]
        is_blind = any(verdict.awaits_second and verdict.user_id != user.pk for verdict in here)
        if pairs:
            shown = pairs[:MOST_TRANSLATIONS]
            made.append(
                Card(
                    [Translation(each, data.contexts(each.rank)[:MOST_CONTEXTS]) for each in shown],
                    more_translations=len(pairs) - len(shown),
                    verdicts=[] if is_blind else [each for each in known if each.outcome != Outcome.PASSED],
                    comments=[] if is_blind else [each for each in comments if each.source_key == key],
                    is_blind=is_blind,
                    has_preferred=not is_blind and any(each.outcome == Outcome.PREFERRED for each in here),
                )
            )
    return made


def judge_candidate(data: RunData, language: str, candidate: Candidate, outcome: str) -> Judgement:
    return Judgement(
        source=candidate.source,
        language=language,
        target=candidate.target,
        outcome=outcome,
        keys=(candidate.source_key, candidate.target_key),
        evidence=_evidence(data, candidate) if outcome in IN_GLOSSARY else {},
    )


def candidates_of(run: Run, source_keys: Collection[str]) -> list[Candidate]:
    return sorted(run.candidates.filter(source_key__in=source_keys).order_by(), key=attrgetter("rank"))


def answer(run: Run, source_key: str, source: str, choices: Iterable[Choice]) -> list[Judgement]:
    """A corrected pair is judged under its new text, and the pair that it replaces is passed over."""
    data, language = RunData(run), run.target_language
    offered = {candidate.target_key: candidate for candidate in candidates_of(run, [source_key])}
    originals, corrections = [], []
    for choice in choices:
        # A later run may have dropped the candidate while the answer was waiting to be sent.
        candidate = offered.get(choice.key)
        if candidate and not _corrects(source, choice, candidate):
            originals.append(judge_candidate(data, language, candidate, choice.outcome))
            continue
        correction = Judgement(source=source, language=language, target=choice.target, outcome=choice.outcome)
        if candidate:
            originals.append(judge_candidate(data, language, candidate, Outcome.PASSED))
            evidence = _evidence(data, candidate) | Evidence(source_long_form="", target_long_form="")
            correction = replace(correction, evidence=evidence)
        corrections.append(correction)
    # A correction may spell one of the pairs that were passed over, so it comes last.
    return originals + corrections


def _corrects(source: str, choice: Choice, candidate: Candidate) -> bool:
    return choice.outcome in IN_GLOSSARY and (source, choice.target) != (candidate.source, candidate.target)


def _evidence(data: RunData, candidate: Candidate) -> Evidence:
    evidence = Evidence(
        part_of_speech=candidate.part_of_speech,
        source_long_form=candidate.source_long_form,
        target_long_form=candidate.target_long_form,
    )
    for context in data.contexts(candidate.rank)[:1]:
        evidence["source_context"] = context.source.text if context.source else ""
        evidence["target_context"] = context.target.text if context.target else ""
    return evidence
