"""Searching, filtering, sorting and judging a run's candidates in bulk."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from extraction.arrays import Flags
from extraction.learning.model import Rows
from termreview.projects.models import Project
from termreview.review.cards import judge_candidate
from termreview.review.catalogue import Catalogue, catalogue
from termreview.review.decisions import Judgement
from termreview.review.models import LEFT_OUT, USABLE, Outcome
from termreview.review.selectors import outcomes_of
from termreview.runs.data import Context, RunData
from termreview.runs.models import Candidate, Run

ACCEPT = "accept"
"""Stands for “preferred” where a term has no preferred translation yet, and otherwise for “admitted”."""

STATUSES = {
    "accepted": USABLE,
    "forbidden": (Outcome.FORBIDDEN,),
    "rejected": LEFT_OUT,
    "disputed": (Outcome.DISPUTED,),
}


@dataclass(frozen=True)
class Query:
    search: str = ""
    status: str = ""
    part_of_speech: str = ""
    min_frequency: int | None = None
    shortlisted: bool = False
    sort: str = ""


@dataclass(frozen=True)
class Row:
    candidate: Candidate
    outcome: Outcome | None
    context: Context | None


def matching_ranks(run: Run, query: Query, unseen: Collection[str]) -> Rows:
    """The source terms in `unseen` count as open, whatever was decided."""
    candidates = catalogue(run)
    data = candidates.data
    wanted = np.asarray(data.array("frequency"), int) >= (query.min_frequency or 0)
    if query.shortlisted:
        wanted &= np.asarray(data.array("shortlisted"), bool)
    if query.search:
        in_source, in_target = (data.column(side).search(query.search) for side in ("source", "target"))
        wanted &= _flags(run, in_source) | _flags(run, in_target)
    if query.part_of_speech:
        wanted &= np.array(list(data.column("part_of_speech")), object) == query.part_of_speech
    if query.status == "open":
        wanted &= ~_flags(run, candidates.outcomes(unseen).index)
    elif query.status:
        outcomes = candidates.outcomes(unseen)
        wanted &= _flags(run, outcomes.index[outcomes.isin(STATUSES[query.status])])
    order = _order(candidates, query.sort.removeprefix("-"))
    return order[wanted[order]][:: -1 if query.sort.startswith("-") else 1]


def _flags(run: Run, ranks: Rows | pd.Index) -> Flags:
    flags = np.zeros(run.candidate_count, bool)
    flags[ranks] = True
    return flags


def _order(candidates: Catalogue, column: str) -> Rows:
    if column in ("source", "target"):
        return candidates.alphabetical(column)
    if column == "frequency":
        return np.argsort(-np.asarray(candidates.data.array(column), int), kind="stable")
    return np.arange(candidates.run.candidate_count)


def rows(run: Run, ranks: Sequence[int], unseen: Collection[str]) -> list[Row]:
    candidates = {each.rank: each for each in run.candidates.filter(rank__in=ranks)}
    outcomes = outcomes_of(run.project, {each.source_key for each in candidates.values()}.difference(unseen))
    data = RunData(run)
    return [
        Row(
            candidate := candidates[rank],
            outcomes.get((candidate.source_key, run.target_language, candidate.target_key))
            or _not_a_term(outcomes.get((candidate.source_key, "", ""))),
            next(iter(data.contexts(rank)), None),
        )
        for rank in ranks
    ]


def _not_a_term(outcome: Outcome | None) -> Outcome | None:
    return outcome if outcome == Outcome.NOT_A_TERM else None


def judge_ranks(run: Run, ranks: Sequence[int], outcome: str) -> list[Judgement]:
    data = RunData(run)
    candidates = list(run.candidates.filter(rank__in=ranks))
    if outcome == Outcome.NOT_A_TERM:
        candidates = list({each.source_key: each for each in candidates}.values())
    status = Outcome.PREFERRED if outcome == ACCEPT else outcome
    judgements = [judge_candidate(data, run.target_language, each, status) for each in candidates]
    return with_statuses(run.project, judgements) if outcome == ACCEPT else judgements


def with_statuses(project: Project, judgements: Sequence[Judgement]) -> list[Judgement]:
    """Make each term's first accepted translation preferred. One already accepted keeps its status."""
    pairs = [judgement.pair(project) for judgement in judgements]
    outcomes = outcomes_of(project, {pair[0] for pair in pairs})
    has_preferred = {pair[:2] for pair, outcome in outcomes.items() if outcome == Outcome.PREFERRED}
    settled = []
    for pair, judgement in zip(pairs, judgements, strict=True):
        status = Outcome.ADMITTED if pair[:2] in has_preferred else Outcome.PREFERRED
        settled.append(replace(judgement, outcome=outcomes[pair] if outcomes.get(pair) in USABLE else status))
        has_preferred.add(pair[:2])
    return settled
