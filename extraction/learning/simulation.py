"""A review answered from known labels, with no browser."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from extraction.learning import CARDS_IN_HAND, CARDS_PER_LESSON
from extraction.learning.model import Flags
from extraction.learning.queue import Answers, Queue


def simulate(queue: Queue, good: Flags) -> Iterator[int]:
    """Answer card after card, and yield the pair that each one put forward.

    As in the browser, the reviewer accepts the card's good translations and leaves out the others,
    the next cards are already in hand, and the queue learns only from cards that have been answered.
    """
    answers = Answers.none(len(good))
    hand: list[int] = []
    for shown in count():
        if shown % CARDS_PER_LESSON == 0:
            upcoming = queue.forecast(answers).upcoming
            deck = iter(upcoming[~np.isin(upcoming, hand)])
        hand += map(int, islice(deck, CARDS_IN_HAND - len(hand)))
        if not hand:
            return
        pairs = queue.card(hand[0])
        answers.accepted[pairs] = good[pairs]
        answers.rejected[pairs] = ~good[pairs]
        yield hand.pop(0)
