"""Taking compounds apart, so that each part can be aligned with a word of its own."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from extraction.arrays import Ints, bounds_of, numbered, ranges
from extraction.languages import language
from extraction.languages.base import Language
from extraction.languages.text import Tokens

JOINTS = ("", "s", "e", "n", "en", "es", "-", "s-")
SHORTEST_PART, LONGEST_COMPOUND = 3, 60
LEAST_ZIPF = 2.8
COST_OF_A_CUT = 0.8
"""On the Zipf scale: a word stays whole unless its parts are, on average, this much commoner."""


@dataclass(frozen=True)
class Parts:
    tokens: Tokens
    owners: Ints
    """For each part, the token of the original text that it comes from."""


def split_compounds(tokens: Tokens) -> Parts:
    declared, each = language(tokens.language), np.arange(len(tokens.forms), dtype=np.int32)
    if not declared.compounding:
        return Parts(tokens, each)
    splits = [parts_of(word, declared) for word in tokens.vocabulary]
    forms, vocabulary = numbered(part for parts in splits for part in parts)
    bounds = bounds_of([len(parts) for parts in splits])
    counts = np.diff(bounds)[tokens.forms]
    owners = np.repeat(each, counts)
    forms = forms[ranges(bounds[tokens.forms], bounds[tokens.forms + 1])]
    parts = Tokens(
        tokens.language, tokens.sentences, bounds_of(counts)[tokens.bounds], tokens.starts[owners],
        tokens.ends[owners], forms, vocabulary,
    )  # fmt: skip
    return Parts(parts, owners)


def parts_of(word: str, declared: Language) -> tuple[str, ...]:
    """The split whose parts are commonest in general language (Koehn and Knight, 2003)."""

    @cache
    def best(rest: str) -> tuple[float, tuple[str, ...]]:
        options: list[tuple[float, tuple[str, ...]]] = [(declared.zipf(rest), (rest,))]
        for cut in range(SHORTEST_PART, len(rest) - SHORTEST_PART + 1):
            if not is_part(rest[:cut]):
                continue
            for joint in JOINTS:
                if rest.startswith(joint, cut):
                    commonness, later = best(rest[cut + len(joint) :])
                    if is_part(later[-1]):
                        mean = (declared.zipf(rest[:cut]) + commonness * len(later)) / (len(later) + 1)
                        options.append((mean - COST_OF_A_CUT, (rest[:cut], *later)))
        return max(options)

    def is_part(part: str) -> bool:
        is_common = len(part) >= SHORTEST_PART and declared.zipf(part) >= LEAST_ZIPF
        return is_common and part not in declared.stop_words and declared.knows(part)

    parts = best(word.lower())[1] if len(word) <= LONGEST_COMPOUND else ()
    if len(parts) < 2:
        return (word,)
    return tuple(map(str.capitalize, parts)) if declared.capital_nouns and word[0].isupper() else parts
