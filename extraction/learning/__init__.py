"""The review queue that learns: a model of the reviewers, the order that follows, and a simulation."""

CARDS_IN_HAND = 3
"""A reviewer holds the card on screen and the next ones, which re-ranking leaves where they are."""


def lesson_size(cards_learnt: int) -> int:
    """How many more decisions call for a re-ranking. The more there are, the less each one changes."""
    return min(max(5, cards_learnt // 100), 50)
