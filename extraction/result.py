"""What every method returns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

TABLE_COLUMNS = ["source", "target", "score", "frequency", "shortlisted"]


@dataclass(frozen=True)
class Extraction:
    candidates: pd.DataFrame
    """One row for each term pair, best first, indexed from 0. No two rows have the same pair of keys.

    source, target                      dictionary forms; `target` is empty for one language alone
    score                               higher is better; with `auto`, the chance that the pair is good
    frequency                           how often the pair was seen
    shortlisted                         whether the method recommends it for review
    source_key, target_key              `extraction.languages.term_key` of each side
    source_frequency, target_frequency  how often each term occurs, however translated
    source_variants, target_variants    tuples of the other spellings seen, commonest first
    source_long_form, target_long_form  what an acronym stands for, else empty
    part_of_speech                      the source's: noun, verb, adjective or other
    reason                              one line on why it ranks here
    """

    contexts: pd.DataFrame
    """A few varied occurrences of each candidate, sorted by `candidate` (its row above), best first.

    source_sentence, source_start, source_end   a position in the corpus's side, and character offsets
    target_sentence, target_start, target_end   the same, or -1 for one language alone
    """

    features: NDArray[np.float16]
    """A row of numbers for each candidate, for the review queue to learn from. May have no columns."""

    evidence: tuple[str, ...]
    """What the method drew on, in words for the user."""

    def table(self) -> pd.DataFrame:
        """The ranked list, as `termreview extract` writes it."""
        return self.candidates[TABLE_COLUMNS].astype({"shortlisted": int})
