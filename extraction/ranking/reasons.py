"""One line for the reviewer on why a candidate ranks where it does."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from extraction.arrays import Flags, Floats, Ints
from extraction.ranking.model import Features

Signs = Iterator[tuple[str, Flags]]


def reasons(features: Features, terms: Ints, translation_chances: Floats | None = None) -> list[str]:
    """`features` are those of the source terms, of which `terms` holds each candidate's."""
    signs = [(phrase, holds[terms]) for phrase, holds in _term_signs(features)]
    if translation_chances is not None:
        signs += [
            ("clearly aligned with its translation", translation_chances > 0.85),
            ("its translation is uncertain", translation_chances < 0.5),
        ]
    codes, distinct = pd.factorize(sum(holds.astype(np.int64) << bit for bit, (_, holds) in enumerate(signs)))
    lines = [
        "; ".join(phrase for bit, (phrase, _) in enumerate(signs) if code >> bit & 1).capitalize()
        or "Has the shape of a term"
        for code in distinct.tolist()
    ]
    return [lines[code] for code in codes.tolist()]


def _term_signs(features: Features) -> Signs:
    if "word_on_subject" in features:
        closeness = features["word_on_subject"] + features["phrase_on_subject"]
        yield "central to the subject", closeness > 1.5
        yield "related to the subject", (closeness > 0.5) & (closeness <= 1.5)
        yield "far from the subject", closeness < -0.5
    yield "far commoner here than in general language", features["overused_word"] > 1.5
    yield "an everyday word", features["underused_word"] > 0.5
    yield "a recurring phrase", features["phrase_frequency"] > 1
    yield (
        "mostly part of a longer phrase",
        features["cut_from_its_head"] + features["cut_from_a_modifier"] > 0.75,
    )
    yield "looks like a name", (features["proper_nouns"] > 0.5) & (features["capitals"] > 0.3)
