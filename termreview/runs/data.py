"""The bulk of a run, kept in files: its sentences, contexts, features and a quick copy of its ranking."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from extraction.corpus import Corpus, MonolingualCorpus
from extraction.result import Extraction
from termreview.projects.lines import Lines, SearchableLines
from termreview.runs.models import Run

LAYOUT = "v1"
TERM_COLUMNS = ("source", "target", "source_key", "target_key")
TEXT_COLUMNS = (*TERM_COLUMNS, "part_of_speech")
NUMBER_COLUMNS = ("score", "frequency", "shortlisted", "source_frequency", "target_frequency")
SPAN_COLUMNS = [f"{side}_{part}" for side in ("source", "target") for part in ("sentence", "start", "end")]


@dataclass(frozen=True)
class Passage:
    """A sentence, its position in the run's side, and the characters that a term covers in it."""

    text: str
    position: int
    start: int
    end: int

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def term(self) -> str:
        return self.text[self.start : self.end]

    @property
    def after(self) -> str:
        return self.text[self.end :]


@dataclass(frozen=True)
class Context:
    source: Passage | None
    target: Passage | None


class RunData:
    """Cheap to make: files are mapped into memory when first used."""

    def __init__(self, run: Run) -> None:
        self.folder = run.folder / LAYOUT
        self.source = SearchableLines(self.folder / "source-sentences")
        self.target = SearchableLines(self.folder / "target-sentences")

    def write(self, corpus: Corpus, extraction: Extraction, known_pairs: Sequence[tuple[str, str]]) -> None:
        targets = () if isinstance(corpus, MonolingualCorpus) else corpus.target.sentences
        SearchableLines.write(self.source.path, corpus.source.sentences)
        SearchableLines.write(self.target.path, targets)
        candidates, contexts = extraction.candidates, extraction.contexts
        for name in TEXT_COLUMNS:
            SearchableLines.write(self.folder / name, candidates[name].tolist())
        arrays = {
            name: candidates[name].to_numpy(bool if name == "shortlisted" else None)
            for name in NUMBER_COLUMNS
        }
        arrays["features"] = extraction.features
        arrays["spans"] = contexts[SPAN_COLUMNS].to_numpy(np.int32)
        arrays["span-bounds"] = np.searchsorted(contexts["candidate"], np.arange(len(candidates) + 1))
        for name, array in arrays.items():
            np.save(self.folder / f"{name}.npy", array, allow_pickle=False)
        (self.folder / "known-pairs.json").write_text(json.dumps(list(known_pairs)), encoding="ascii")

    def array(self, name: str) -> NDArray[np.generic]:
        """One of `NUMBER_COLUMNS`, in rank order."""
        return np.load(self.folder / f"{name}.npy", mmap_mode="r")

    def column(self, name: str) -> SearchableLines:
        """One of `TEXT_COLUMNS`, in rank order."""
        return SearchableLines(self.folder / name)

    def table(self, columns: Sequence[str] = TERM_COLUMNS + NUMBER_COLUMNS) -> pd.DataFrame:
        """Every candidate, indexed by rank, many times faster than from the database."""
        return pd.DataFrame(
            {name: list(self.column(name)) if name in TEXT_COLUMNS else self.array(name) for name in columns}
        )

    @cached_property
    def features(self) -> NDArray[np.float16]:
        return self.array("features").view(np.float16)

    @cached_property
    def spans(self) -> tuple[NDArray[np.generic], NDArray[np.generic]]:
        return self.array("span-bounds"), self.array("spans")

    def contexts(self, rank: int) -> list[Context]:
        bounds, spans = self.spans
        return [
            Context(passage(self.source, *span[:3]), passage(self.target, *span[3:]))
            for span in spans[bounds[rank] : bounds[rank + 1]].tolist()
        ]

    def known_pairs(self) -> list[tuple[str, str]]:
        """The accepted or imported pairs that the method was given."""
        pairs = json.loads((self.folder / "known-pairs.json").read_text(encoding="ascii"))
        return [(source, target) for source, target in pairs]


def passage(sentences: Lines, position: int, start: int, end: int) -> Passage | None:
    return Passage(sentences[position], position, start, end) if position >= 0 else None
