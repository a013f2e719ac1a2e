"""Matching a list against a gold set: the slow part of an evaluation, done once."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from extraction.arrays import Flags, Ints, numbered
from extraction.corpus import Corpus
from extraction.evaluation.comparison import Aside, Comparison
from extraction.evaluation.gold import Entry, Gold
from extraction.evaluation.locating import locate
from extraction.evaluation.matching import Matching
from extraction.languages import language, tokenise
from extraction.progress import Progress, silent, within

SIDES = ["source", "target"]


def compare(
    candidates: pd.DataFrame | Sequence[Entry],
    gold: Gold,
    *,
    matching: Matching = Matching.TOLERANT,
    corpus: Corpus | None = None,
    helped: Sequence[Entry] = (),
    ranked: bool = True,
    progress: Progress = silent,
) -> Comparison:
    """Lay candidates, best first, beside the gold. Without a `shortlisted` column, all are shortlisted.

    With a `corpus`, entries get frequencies and contexts, and gold that never occurs in it is set aside.
    `helped` are the entries that the method was given. Like those set aside, they count neither way.
    """
    progress("Matching the terms", 0)
    parts = {"gold": _table(gold.entries), "helped": _table(helped), "listed": _table(candidates)}
    rows = _identified(pd.concat(parts, names=["part", "row"]).reset_index(), gold, matching)
    entries = rows.drop_duplicates("entry")
    contexts = pd.DataFrame({"entry": np.empty(0, int)})
    if corpus is not None:
        sightings = locate(entries, gold.sides, corpus, within(progress, 0.2, 1))
        rows["frequency"], contexts = sightings.frequency[rows["entry"]], sightings.contexts
    golden, given, proposed = (_distinct(rows[rows["part"] == part]) for part in parts)

    aside = _set_aside(golden, given, gold)
    expected = golden[~golden["entry"].isin(aside["entry"])].reset_index(drop=True)
    scored = ~proposed["entry"].isin(aside["entry"]) & _in_scope(proposed, expected, gold)
    proposed = proposed[scored].reset_index(drop=True)
    return Comparison(
        proposed=proposed.assign(right=proposed["entry"].isin(expected["entry"])),
        expected=expected.assign(place=pd.Index(proposed["entry"]).get_indexer(expected["entry"])),
        aside=aside,
        contexts=contexts,
        sides=gold.sides,
        matching=matching,
        exhaustive=gold.exhaustive,
        ranked=ranked,
    )


def _table(entries: pd.DataFrame | Sequence[Entry]) -> pd.DataFrame:
    table = entries if isinstance(entries, pd.DataFrame) else pd.DataFrame(list(entries), columns=SIDES)
    shortlisted = table["shortlisted"].to_numpy(bool) if "shortlisted" in table else np.ones(len(table), bool)
    return table.reindex(columns=SIDES).astype(object).fillna("").assign(shortlisted=shortlisted)


def _identified(rows: pd.DataFrame, gold: Gold, matching: Matching) -> pd.DataFrame:
    """Number the terms and the entries by first appearance."""
    for side in SIDES:
        if code := gold.sides.get(side):
            spellings, texts = numbered(rows[side].tolist())
            rows[f"{side}_id"] = numbered(matching.key(text, code) for text in texts)[0][spellings]
            if "length" not in rows:
                rows["length"] = word_counts(texts, code)[spellings]
        else:
            rows[side], rows[f"{side}_id"] = "", 0
    rows["entry"] = rows.groupby(["source_id", "target_id"], sort=False).ngroup()
    return rows


def word_counts(terms: Sequence[str], code: str) -> Ints:
    if language(code).spaced:
        return np.array([len(term.split()) for term in terms], np.int32)
    return np.diff(tokenise(terms, code).bounds)


def _distinct(rows: pd.DataFrame) -> pd.DataFrame:
    """A repeat earns nothing, but it is shortlisted if any of its spellings is."""
    shortlisted = rows["entry"].isin(rows.loc[rows["shortlisted"], "entry"])
    return rows.assign(shortlisted=shortlisted).drop(columns=["part", "row"]).drop_duplicates("entry")


def _set_aside(golden: pd.DataFrame, given: pd.DataFrame, gold: Gold) -> pd.DataFrame:
    # What was marked in the corpus's own segments occurs there, even if only as part of a word.
    can_be_absent = "frequency" in golden and gold.sample is None
    absent = golden[golden["frequency"] == 0] if can_be_absent else golden.head(0)
    in_gold = given["entry"].isin(golden["entry"])
    parts = [absent.assign(why=Aside.ABSENT), given.assign(why=np.where(in_gold, Aside.HELPED, Aside.GIVEN))]
    return pd.concat(parts).drop_duplicates("entry", ignore_index=True)


def _in_scope(proposed: pd.DataFrame, expected: pd.DataFrame, gold: Gold) -> Flags:
    if gold.sample is None:
        return np.ones(len(proposed), bool)
    in_sample = locate(proposed, gold.sides, gold.sample).frequency > 0
    return in_sample | proposed["entry"].isin(expected["entry"]).to_numpy()
