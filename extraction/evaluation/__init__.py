"""Scoring term lists and word alignments. The pages, the commands and the benchmarks all use this.

    compare(extraction.candidates, Gold("fr", "en", pairs)).scores().f1

Every figure is in percent, and None where it is undefined.
"""

from extraction.evaluation.comparing import compare
from extraction.evaluation.comparison import Comparison, Scores
from extraction.evaluation.gold import Entry, Gold, read_gold
from extraction.evaluation.links import LinkScores, score_links
from extraction.evaluation.matching import Matching
from extraction.evaluation.metrics import Counts, Estimate

__all__ = [
    "Comparison",
    "Counts",
    "Entry",
    "Estimate",
    "Gold",
    "LinkScores",
    "Matching",
    "Scores",
    "compare",
    "read_gold",
    "score_links",
]
