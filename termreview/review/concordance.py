"""Searching a run's sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from termreview.projects.models import Kind
from termreview.runs.data import Context, Passage, RunData
from termreview.runs.models import Run


@dataclass(frozen=True)
class Concordance:
    """The sentences that hold the searched words. It can be given to a paginator."""

    data: RunData
    source: str
    target: str
    positions: np.ndarray
    """A row for each hit: the sentence on each side, or -1."""

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, page: slice) -> list[Context]:
        return [
            Context(
                _marked(self.data.source, source, self.source), _marked(self.data.target, target, self.target)
            )
            for source, target in self.positions[page].tolist()
        ]


def search(run: Run, source: str, target: str) -> Concordance:
    """Translated segments must hold the words of both sides. Otherwise each side is listed on its own."""
    data = RunData(run)
    left, right = data.source.search(source), data.target.search(target)
    if run.kind == Kind.PARALLEL:
        segments = np.intersect1d(left, right) if source and target else np.r_[left, right]
        return Concordance(data, source, target, np.column_stack([segments, segments]))
    positions = np.full((max(len(left), len(right)), 2), -1)
    positions[: len(left), 0], positions[: len(right), 1] = left, right
    return Concordance(data, source, target, positions)


def _marked(sentences: Sequence[str], position: int, words: str) -> Passage | None:
    return find_in(sentences[position], words, position) if position >= 0 else None


def find_in(text: str, words: str, position: int = -1, ending: str = "") -> Passage:
    """Mark the first place that has the words, each followed by the pattern `ending`, or else nothing."""
    pattern = " ".join(re.escape(word) + ending for word in words.split(" "))
    match = re.search(re.sub("['’]", "['’]", pattern), text, re.IGNORECASE)
    return Passage(text, position, *(match.span() if match else (0, 0)))
