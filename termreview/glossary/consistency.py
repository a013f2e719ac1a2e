"""How a memory really translates each term, beside how the glossary says it should. No database here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from extraction.corpus import ParallelCorpus
from extraction.languages import language, term_key
from extraction.languages.finder import find_terms
from extraction.progress import Progress

SPAN = ["sentence", "start", "end", "target_start", "target_end"]
MOST_SEGMENTS = 200

# A translation that nobody has accepted counts as a way of its own from this share of a term's segments.
TELLING_SHARE = 0.1


class Standing(StrEnum):
    APPROVED = "in the glossary"
    FORBIDDEN = "forbidden"
    UNLISTED = "not in the glossary"


@dataclass(frozen=True)
class Watched:
    """A source term, and the translations to look for, likeliest first."""

    source: str
    translations: dict[str, Standing]


@dataclass(frozen=True)
class Usage:
    translation: str
    """Empty for the segments in which no known translation was found."""
    standing: str
    count: int
    segments: list[list[int]]
    """The columns of `SPAN`."""


@dataclass(frozen=True)
class Finding:
    source: str
    usages: list[Usage]
    expected: list[str]

    @property
    def breaches(self) -> int:
        """The segments that contradict the glossary."""
        wrong = [Standing.FORBIDDEN, Standing.UNLISTED] if self.expected else [Standing.FORBIDDEN]
        return sum(usage.count for usage in self.usages if usage.standing in wrong)

    def ways(self, code: str) -> list[Usage]:
        """The distinct translations. A rare or partial one is more likely a slip of the aligner."""
        total = sum(usage.count for usage in self.usages)
        named = [usage for usage in self.usages if usage.translation]
        ways = [usage for usage in named if usage.standing != Standing.UNLISTED]
        for usage in named:
            if usage.count >= TELLING_SHARE * total and not any(_overlap(usage, way, code) for way in ways):
                ways.append(usage)
        return sorted(ways, key=lambda usage: -usage.count)


def _overlap(first: Usage, second: Usage, code: str) -> bool:
    shorter, longer = sorted((term_key(usage.translation, code) for usage in (first, second)), key=len)
    return shorter in longer


def examine(
    watched: Sequence[Watched], hits: pd.DataFrame, corpus: ParallelCorpus, progress: Progress
) -> Iterator[Finding]:
    """`hits` are the watched terms' occurrences in the source, from `find_terms`."""
    options = pd.DataFrame(
        [(term, text, standing) for term, each in enumerate(watched) for text, standing in _in_order(each)],
        columns=["term", "translation", "standing"],
    ).astype({"term": int})
    occurrences = _outermost(hits).drop_duplicates(["term", "sentence"])
    progress("Finding the translations", 0)
    attributed = occurrences.merge(
        _translations_found(occurrences, options, corpus), how="left", on=["term", "sentence"]
    )
    attributed = attributed.fillna(
        {"translation": "", "standing": Standing.UNLISTED, "target_start": 0, "target_end": 0}
    )
    spans = attributed[SPAN].to_numpy(int)
    usages: list[list[Usage]] = [[] for _ in watched]
    for (term, text, standing), rows in attributed.groupby(
        ["term", "translation", "standing"]
    ).indices.items():
        usages[term].append(Usage(text, str(standing), len(rows), spans[rows[:MOST_SEGMENTS]].tolist()))
    for each, found in zip(watched, usages, strict=True):
        expected = [text for text, standing in each.translations.items() if standing == Standing.APPROVED]
        yield Finding(
            each.source, sorted(found, key=lambda usage: (not usage.translation, -usage.count)), expected
        )


def _in_order(watched: Watched) -> list[tuple[str, Standing]]:
    """The glossary's translations first, and of those the longest, since a shorter one may be part of it."""
    return sorted(
        watched.translations.items(), key=lambda item: 0 if item[1] == Standing.UNLISTED else -len(item[0])
    )


def _outermost(hits: pd.DataFrame) -> pd.DataFrame:
    """Inside a longer term, a word is translated as part of that term."""
    spans = (
        hits[["sentence", "start", "end"]]
        .drop_duplicates()
        .sort_values(["sentence", "start", "end"], ascending=[True, True, False])
    )
    reach = spans.groupby("sentence")["end"].cummax().groupby(spans["sentence"]).shift(fill_value=-1)
    return hits.merge(spans[spans["end"] > reach])


def _translations_found(
    occurrences: pd.DataFrame, options: pd.DataFrame, corpus: ParallelCorpus
) -> pd.DataFrame:
    """For each term in each segment, the first of its options that the target holds."""
    codes, texts = pd.factorize(options["translation"])
    target = corpus.target
    found = find_terms(list(texts), target.sentences, target.language)
    found = found.rename(columns={"term": "text", "start": "target_start", "end": "target_end"})
    tried = occurrences[["term", "sentence"]].merge(options.assign(text=codes, order=np.arange(len(options))))
    tried = tried.merge(found.drop_duplicates(["text", "sentence"]), how="left", on=["text", "sentence"])
    if language(target.language).compounding:
        _look_inside_compounds(tried, target.sentences)
    return tried.dropna().sort_values("order").drop_duplicates(["term", "sentence"])


def _look_inside_compounds(tried: pd.DataFrame, sentences: Sequence[str]) -> None:
    missing = tried[tried["target_start"].isna() & (tried["standing"] == Standing.APPROVED)]
    pairs = zip(missing["sentence"], missing["translation"], strict=True)
    starts = pd.Series([sentences[n].lower().find(text.lower()) for n, text in pairs], missing.index, float)
    inside = starts[starts >= 0]
    tried.loc[inside.index, "target_start"] = inside
    tried.loc[inside.index, "target_end"] = inside + missing["translation"][inside.index].map(len).astype(
        float
    )
