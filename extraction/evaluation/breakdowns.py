"""The same counts, by kind of term and by rank."""

import numpy as np

from extraction.evaluation.comparison import Comparison
from extraction.evaluation.metrics import Counts

# Each band's label, and its highest value.
FREQUENCY_BANDS = {"1": 1, "2": 2, "3–5": 5, "6–20": 20, "21+": np.inf}
LENGTH_BANDS = {"1": 1, "2": 2, "3": 3, "4+": np.inf}


def by_frequency(comparison: Comparison, cutoff: int | None = None) -> dict[str, Counts]:
    """By the number of segments that hold an entry. Empty if the comparison was made without a corpus."""
    return _banded(comparison, cutoff, "frequency", FREQUENCY_BANDS) if comparison.located else {}


def by_length(comparison: Comparison, cutoff: int | None = None) -> dict[str, Counts]:
    return _banded(comparison, cutoff, "length", LENGTH_BANDS)


def _banded(
    comparison: Comparison, cutoff: int | None, column: str, bands: dict[str, float]
) -> dict[str, Counts]:
    expected = comparison.expected[column].to_numpy()
    # A right candidate is counted as the gold spells it, so that precision and recall share their hits.
    right = expected[comparison.retrieved(cutoff)]
    wrong = comparison.proposed[column].to_numpy()[comparison.chosen(cutoff) & ~comparison.right]
    highest = list(bands.values())
    tallies = (
        np.bincount(np.searchsorted(highest, each), minlength=len(bands)) for each in (right, wrong, expected)
    )
    return {
        label: Counts(hits, hits + misses, wanted, comparison.exhaustive)
        for label, hits, misses, wanted in zip(bands, *(tally.tolist() for tally in tallies), strict=True)
    }


def by_rank(comparison: Comparison, last: int, points: int) -> list[Counts]:
    """The counts at cut-offs spread evenly from the first rank to `last`."""
    hits = np.cumsum(comparison.right[:last])
    ranks = np.unique(np.linspace(1, len(hits), min(points, len(hits))).round().astype(int)).tolist()
    expected = len(comparison.expected)
    return [Counts(int(hits[rank - 1]), rank, expected, comparison.exhaustive) for rank in ranks]


def best_cutoff(comparison: Comparison) -> Counts | None:
    """The counts where F1 is highest. Chosen with the gold in view, it is a ceiling and not a result."""
    if not (comparison.exhaustive and comparison.ranked and comparison.right.any()):
        return None
    hits, expected = np.cumsum(comparison.right), len(comparison.expected)
    best = int(np.argmax(hits / (np.arange(1, len(hits) + 1) + expected)))
    return Counts(int(hits[best]), best + 1, expected)
