"""Counting boilerplate once."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from extraction.arrays import Ints, numbered
from extraction.corpus import Side
from extraction.result import Extraction

NUMBERS = re.compile(r"\d(?<!\w\d)\d*\b")  # `\b\d+\b`, but beginning with what the engine can scan for.


def without_repeats(sides: Sequence[Side]) -> tuple[list[Side], Ints]:
    """Keep the first of the segments that differ only in case or numbers, and say which those were."""
    numbers, _ = numbered(
        hash(NUMBERS.sub("0", "\n".join(segment).lower()))
        for segment in zip(*(side.sentences for side in sides), strict=True)
    )
    kept = np.unique(numbers, return_index=True)[1].astype(np.int32)
    return [Side(side.language, [side.sentences[number] for number in kept.tolist()]) for side in sides], kept


def in_whole_corpus(extraction: Extraction, kept: Ints) -> Extraction:
    """Make the contexts refer to the corpus as it was before its repeats were dropped."""
    positions = {
        column: np.where(extraction.contexts[column] < 0, -1, kept[extraction.contexts[column]])
        for column in ("source_sentence", "target_sentence")
    }
    return replace(extraction, contexts=extraction.contexts.assign(**positions))
