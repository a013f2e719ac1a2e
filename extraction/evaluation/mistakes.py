"""What a list missed and what it got wrong, with the likely reason for each."""

from enum import StrEnum

import numpy as np
import pandas as pd

from extraction.evaluation.comparison import UNPLACED, Comparison


class Reason(StrEnum):
    NO_CANDIDATE = "no_candidate"
    WRONG_TRANSLATION = "wrong_translation"
    BELOW_CUTOFF = "below_cutoff"
    NOT_IN_GOLD = "not_in_gold"


MISSED_REASONS = (Reason.NO_CANDIDATE, Reason.WRONG_TRANSLATION, Reason.BELOW_CUTOFF)
WRONG_REASONS = (Reason.NOT_IN_GOLD, Reason.WRONG_TRANSLATION)


def missed(comparison: Comparison, cutoff: int | None = None) -> pd.DataFrame:
    """The gold entries that are not above the cut-off, commonest first, with a `reason`."""
    entries = comparison.expected[~comparison.retrieved(cutoff)]
    is_listed = entries["place"] != UNPLACED
    has_source = entries["source_id"].isin(comparison.proposed["source_id"]) & comparison.paired
    entries = _explained(entries, np.select([is_listed, has_source], [2, 1], 0), MISSED_REASONS)
    return entries.sort_values("frequency", ascending=False, kind="stable") if comparison.located else entries


def wrong(comparison: Comparison, cutoff: int | None = None) -> pd.DataFrame:
    """The candidates above the cut-off that an exhaustive gold lacks, with their `place` and a `reason`."""
    entries = comparison.proposed[comparison.chosen(cutoff) & ~comparison.right & comparison.exhaustive]
    terms = pd.concat([comparison.expected["source_id"], comparison.aside["source_id"]])
    has_source = entries["source_id"].isin(terms) & comparison.paired
    return _explained(entries.assign(place=entries.index), has_source.to_numpy(int), WRONG_REASONS)


def _explained(entries: pd.DataFrame, choices: np.ndarray, reasons: tuple[Reason, ...]) -> pd.DataFrame:
    return entries.assign(reason=pd.Categorical.from_codes(choices, [reason.value for reason in reasons]))


def reason_counts(entries: pd.DataFrame) -> dict[str, int]:
    return {str(reason): int(count) for reason, count in entries["reason"].value_counts(sort=False).items()}
