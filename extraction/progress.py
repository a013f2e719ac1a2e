"""How long work reports on itself, and how it is cancelled."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the stage's name and the share of the whole job that is done. Raising from it cancels the job."""


def silent(stage: str, done: float) -> None:
    """The progress callback of callers that don't watch."""


def within(progress: Progress, start: float, end: float) -> Progress:
    """Give one step the stretch from `start` to `end`, so that it can count from 0 to 1 itself."""
    return lambda stage, done: progress(stage, start + (end - start) * done)
