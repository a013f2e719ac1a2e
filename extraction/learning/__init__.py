"""The review queue that learns: a model of the reviewers, the order that follows, and a simulation."""

CARDS_IN_HAND = 3
"""A reviewer holds the card on screen and the next ones, which re-ranking leaves where they are."""

CARDS_PER_LESSON = 5
"""The queue is re-ranked after this many decisions."""
