"""A review answered from known labels, with no browser."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np
import pandas as pd

from extraction.arrays import Flags
from extraction.evaluation import Gold, Matching
from extraction.learning import CARDS_IN_HAND, lesson_size
from extraction.learning.queue import Answers, Queue
from extraction.result import Extraction


def simulate(queue: Queue, good: Flags) -> Iterator[int]:
    """Answer card after card, and yield the pair that each one put forward.

    As in the browser, the reviewer accepts the card's good translations and leaves out the others,
    the next cards are already in hand, and the queue learns only from cards that have been answered.
    """
    answers = Answers.none(len(good))
    hand: list[int] = []
    next_lesson = 0
    for shown in count():
        if shown == next_lesson:
            next_lesson += lesson_size(shown)
            upcoming = queue.forecast(answers).upcoming
            deck = iter(upcoming[~np.isin(upcoming, hand)])
        hand += map(int, islice(deck, CARDS_IN_HAND - len(hand)))
        if not hand:
            return
        pairs = queue.card(hand[0])
        answers.accepted[pairs] = good[pairs]
        answers.rejected[pairs] = ~good[pairs]
        yield hand.pop(0)


def review_from_gold(extraction: Extraction, gold: Gold, decisions: int) -> pd.DataFrame:
    """The rows of the extraction's table that the first cards put forward, and whether each was accepted."""
    candidates = extraction.candidates
    good = in_gold(candidates, gold)
    queue = Queue.of(candidates["score"], candidates["source_key"], extraction.features)
    shown = list(islice(simulate(queue, good), decisions))
    return extraction.table().assign(accepted=good).iloc[shown]


def in_gold(candidates: pd.DataFrame, gold: Gold) -> Flags:
    def keys(pairs: pd.DataFrame) -> list[tuple[str, ...]]:
        sides = [
            [Matching.TOLERANT.key(text, code) for text in pairs[side]] for side, code in gold.sides.items()
        ]
        return list(zip(*sides, strict=True))

    listed = set(keys(pd.DataFrame(list(gold.entries), columns=["source", "target"])))
    return np.array([key in listed for key in keys(candidates)], bool)
