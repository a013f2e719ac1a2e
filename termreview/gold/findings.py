"""The entries behind the figures, as a page lists them."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from django.core.paginator import Paginator
from django.http import QueryDict

from extraction.evaluation import Comparison, mistakes
from extraction.evaluation.comparison import Aside
from extraction.evaluation.mistakes import Reason
from termreview.runs.data import Context, RunData, passage

PAGE_SIZE = 20
RIVALS_SHOWN = 3
KINDS = {"missed": "Missed", "wrong": "Wrong", "absent": "Not in the texts", "helped": "Known to the run"}
REASONS = {
    Reason.NO_CANDIDATE.value: "No candidate",
    Reason.WRONG_TRANSLATION.value: "Wrong translation",
    Reason.BELOW_CUTOFF.value: "Below the cut-off",
    Reason.NOT_IN_GOLD.value: "Not a gold term",
}


@dataclass(frozen=True)
class Finding:
    source: str
    target: str
    frequency: int
    reason: str
    rank: int
    """Counts from 1; 0 if the list doesn't have the entry."""
    rivals: list[tuple[str, bool]]
    """The translations on the other side: the list's for a missed pair, the gold's for a wrong one.

    Each comes with whether the gold has it.
    """
    contexts: list[Context]


@dataclass(frozen=True)
class Tab:
    value: str
    label: str
    count: int


class Findings:
    """One page of one kind of entry, chosen by the address's `show`, `reason` and `page`."""

    def __init__(self, comparison: Comparison, cutoff: int | None, text: RunData, query: QueryDict) -> None:
        self.comparison, self.text = comparison, text
        tables = {
            "missed": mistakes.missed(comparison, cutoff),
            "wrong": mistakes.wrong(comparison, cutoff),
            "absent": comparison.set_aside(Aside.ABSENT),
            "helped": comparison.set_aside(Aside.HELPED),
        }
        self.kinds = [Tab(kind, KINDS[kind], len(rows)) for kind, rows in tables.items() if len(rows)]
        offered = [tab.value for tab in self.kinds] or ["missed"]
        self.kind = next((kind for kind in offered if kind == query.get("show")), offered[0])
        self.lists_candidates = self.kind == "wrong"
        table = tables[self.kind]
        counts = mistakes.reason_counts(table) if "reason" in table else {}
        self.reasons = [Tab(reason, REASONS[reason], count) for reason, count in counts.items() if count]
        self.reason = next((tab.value for tab in self.reasons if tab.value == query.get("reason")), "")
        if self.reason:
            table = table[table["reason"] == self.reason]
        self.page = Paginator(range(len(table)), PAGE_SIZE).get_page(query.get("page"))
        self.rows = self._described(table.iloc[list(self.page)])

    def _described(self, entries: pd.DataFrame) -> list[Finding]:
        comparison = self.comparison
        others = comparison.expected.assign(right=True) if self.lists_candidates else comparison.proposed
        others = others[others["source_id"].isin(entries["source_id"])]
        spans = comparison.contexts[comparison.contexts["entry"].isin(entries["entry"])].to_dict("records")
        findings = []
        for row in entries.to_dict("records"):
            rivals = others.loc[others["source_id"] == row["source_id"], ["target", "right"]].head(
                RIVALS_SHOWN
            )
            finding = Finding(
                source=row["source"],
                target=row["target"],
                frequency=row["frequency"],
                reason=REASONS.get(row.get("reason", ""), ""),
                rank=row.get("place", -1) + 1,
                rivals=rivals.to_numpy().tolist() if row.get("reason") == Reason.WRONG_TRANSLATION else [],
                contexts=[self._context(span) for span in spans if span["entry"] == row["entry"]],
            )
            findings.append(finding)
        return findings

    def _context(self, span: dict[Hashable, Any]) -> Context:
        source, target = (
            passage(lines, *(span.get(f"{side}_{part}", -1) for part in ("sentence", "start", "end")))
            for side, lines in (("source", self.text.source), ("target", self.text.target))
        )
        return Context(source, target)
