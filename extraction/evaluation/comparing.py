"""Matching a list against a gold set: the slow part of an evaluation, done once."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from extraction.arrays import Ints, numbered
from extraction.evaluation.comparison import Aside, Comparison
from extraction.evaluation.gold import Entry, Gold
from extraction.evaluation.matching import Matching
from extraction.languages import language, tokenise

SIDES = ["source", "target"]


def compare(
    candidates: pd.DataFrame | Sequence[Entry],
    gold: Gold,
    *,
    matching: Matching = Matching.TOLERANT,
    helped: Sequence[Entry] = (),
    ranked: bool = True,
) -> Comparison:
    """Lay candidates, best first, beside the gold."""
    listed = _table(candidates)
    parts = {"gold": _table(gold.entries), "helped": _table(helped), "listed": listed}
    rows = _identified(pd.concat(parts, names=["part", "row"]).reset_index(), gold, matching)
    golden, given, proposed = (_distinct(rows[rows["part"] == part]) for part in parts)
    why = np.where(golden["entry"].isin(given["entry"]), Aside.HELPED, 0)
    aside = golden.assign(why=why)[why > 0]
    proposed = proposed[~proposed["entry"].isin(aside["entry"])].reset_index(drop=True)
    expected = golden[why == 0].reset_index(drop=True)
    return Comparison(
        proposed=proposed.assign(right=proposed["entry"].isin(expected["entry"])),
        expected=expected.assign(place=pd.Index(proposed["entry"]).get_indexer(expected["entry"])),
        aside=aside.reset_index(drop=True),
        contexts=pd.DataFrame(),
        sides=gold.sides,
        matching=matching,
        exhaustive=gold.exhaustive,
        ranked=ranked,
        located=False,
    )


def _table(entries: pd.DataFrame | Sequence[Entry]) -> pd.DataFrame:
    table = entries if isinstance(entries, pd.DataFrame) else pd.DataFrame(list(entries), columns=SIDES)
    shortlisted = table["shortlisted"].to_numpy(bool) if "shortlisted" in table else np.ones(len(table), bool)
    return table.reindex(columns=SIDES).fillna("").astype(object).assign(shortlisted=shortlisted)


def _identified(rows: pd.DataFrame, gold: Gold, matching: Matching) -> pd.DataFrame:
    for side in SIDES:
        if code := gold.sides.get(side):
            spellings, texts = numbered(rows[side].tolist())
            rows[f"{side}_id"] = numbered(matching.key(text, code) for text in texts)[0][spellings]
            if "length" not in rows:
                rows["length"] = _lengths(texts, code)[spellings]
        else:
            rows[side], rows[f"{side}_id"] = "", 0
    rows["entry"] = rows.groupby(["source_id", "target_id"], sort=False).ngroup()
    return rows


def _lengths(terms: Sequence[str], code: str) -> Ints:
    if language(code).spaced:
        return np.array([len(term.split()) for term in terms], np.int32)
    return np.diff(tokenise(terms, code).bounds)


def _distinct(rows: pd.DataFrame) -> pd.DataFrame:
    """A repeat earns nothing, but it is shortlisted if any of its spellings is."""
    shortlisted = rows["entry"].isin(rows.loc[rows["shortlisted"], "entry"])
    return rows.assign(shortlisted=shortlisted).drop(columns=["part", "row"]).drop_duplicates("entry")
