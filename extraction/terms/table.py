"""The last stage of every method: from scored term numbers to an `Extraction`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from extraction.arrays import Flags, Ints, places_in_groups, ranges
from extraction.languages import term_key
from extraction.result import Extraction
from extraction.terms.acronyms import long_forms
from extraction.terms.dictionary import describe
from extraction.terms.folding import Terms
from extraction.threads import in_threads

MOST_CONTEXTS = 6
CONTEXTS_TRIED = 30
MOST_CANDIDATES = 300_000
READABLE_LENGTH = 100


@dataclass(frozen=True)
class Sightings:
    """Where pairs were seen together: a row of the ranking, and a span of each side's `Terms`."""

    rows: NDArray[Any]
    source_spans: NDArray[Any]
    target_spans: NDArray[Any]

    def of(self, rows: Ints, count: int) -> Self:
        """The sightings of some of the `count` rows, which are numbered anew in the order given."""
        renumbered = np.full(count, -1, np.int32)
        renumbered[rows] = np.arange(len(rows))
        kept = np.flatnonzero(renumbered[self.rows] >= 0)
        return type(self)(renumbered[self.rows[kept]], self.source_spans[kept], self.target_spans[kept])


def leading(scores: NDArray[Any]) -> Ints:
    """The rows that a table has room for, best first."""
    return np.argsort(-scores, kind="stable")[:MOST_CANDIDATES].astype(np.int32)


def tabulate(
    source: Terms,
    target: Terms | None,
    ranking: pd.DataFrame,
    evidence: Sequence[str],
    sightings: Sightings | None = None,
    features: NDArray[Any] | None = None,
) -> Extraction:
    """Sort, name and illustrate the candidates. Ties keep their order.

    `ranking` has the columns source_term, target_term (unless there is one language), score, frequency,
    shortlisted and reason. Without `sightings`, each side's contexts are chosen on their own.
    """
    rows = leading(ranking["score"].to_numpy())
    ranked = ranking.iloc[rows].reset_index(drop=True)
    present = {"source": source} | ({"target": target} if target else {})
    sides = list(in_threads(lambda side: _side_columns(side, present[side], ranked), present))
    sides += [] if target else [_no_target(len(rows))]
    own = ranked[["score", "frequency", "shortlisted", "reason"]]
    candidates = pd.concat([*sides, own], axis=1).rename(columns={"source_kind": "part_of_speech"})
    candidates = candidates.drop(columns="target_kind").drop_duplicates(["source_key", "target_key"])
    candidates = candidates.astype({"score": float, "frequency": int, "shortlisted": bool})
    rows = rows[candidates.index]

    if sightings and target:
        contexts = _shared_contexts(source, target, sightings.of(rows, len(ranking)))
    else:
        contexts = _separate_contexts(present, ranking.iloc[rows])
    kept_features = np.empty((len(rows), 0)) if features is None else features[rows]
    return Extraction(
        candidates.reset_index(drop=True), contexts, kept_features.astype(np.float16), tuple(evidence)
    )


def _side_columns(side: str, terms: Terms, ranked: pd.DataFrame) -> pd.DataFrame:
    numbers = ranked[f"{side}_term"].to_numpy()
    entries = describe(terms, np.unique(numbers))
    defined = long_forms(terms.text)
    columns = {
        side: entries["form"],
        f"{side}_key": [term_key(form, terms.text.language) for form in entries["form"]],
        f"{side}_frequency": terms.frequencies[entries.index],
        f"{side}_variants": entries["variants"],
        f"{side}_long_form": [defined.get(form, "") for form in entries["form"]],
        f"{side}_kind": entries["part_of_speech"],
    }
    return pd.DataFrame(columns).loc[numbers].reset_index(drop=True)


def _no_target(count: int) -> pd.DataFrame:
    blanks = dict.fromkeys(["target", "target_key", "target_long_form", "target_kind"], "")
    return pd.DataFrame({**blanks, "target_frequency": 0, "target_variants": [()] * count})


def _best_examples(terms: Terms, spans: NDArray[Any], groups: NDArray[Any]) -> NDArray[np.intp]:
    """For each group, the positions of a few spans in readable, varied sentences from all over the text."""
    sentences = terms.text.sentence_of[terms.spans.starts[spans]].astype(np.int64)
    lengths = np.array([len(sentence) + 1 for sentence in terms.text.sentences])
    awkwardness = np.abs(np.log2(lengths / READABLE_LENGTH)).astype(np.int64)
    shuffled = np.random.default_rng(0).permutation(len(lengths))
    preference = np.argsort(np.argsort(awkwardness * len(lengths) + shuffled))
    order = np.unique(groups.astype(np.int64) * len(lengths) + preference[sentences], return_index=True)[1]
    order = order[places_in_groups(groups[order]) < CONTEXTS_TRIED]
    order = order[np.lexsort((_are_echoes(terms, spans[order], groups[order]), groups[order]))]
    return order[places_in_groups(groups[order]) < MOST_CONTEXTS]


def _are_echoes(terms: Terms, chosen: NDArray[Any], groups: NDArray[Any]) -> Flags:
    """Whether an earlier span of the group stands between the same two words."""
    forms, spans = terms.text.forms, terms.spans[chosen]
    neighbours = {"before": forms[spans.starts - 1], "after": forms.take(spans.ends, mode="wrap")}
    return pd.DataFrame({"group": groups, **neighbours}).duplicated().to_numpy()


def _shared_contexts(source: Terms, target: Terms, sightings: Sightings) -> pd.DataFrame:
    best = _best_examples(source, sightings.source_spans, sightings.rows)
    return pd.DataFrame(
        {"candidate": sightings.rows[best]}
        | _places("source", source, sightings.source_spans[best])
        | _places("target", target, sightings.target_spans[best])
    )


def _separate_contexts(sides: dict[str, Terms], ranked: pd.DataFrame) -> pd.DataFrame:
    examples, firsts, counts = {}, {}, []
    for side, terms in sides.items():
        examples[side] = _best_examples(terms, np.arange(len(terms.spans)), terms.of_span)
        owners, wanted = terms.of_span[examples[side]], ranked[f"{side}_term"].to_numpy()
        firsts[side] = np.searchsorted(owners, wanted)
        counts.append(np.searchsorted(owners, wanted, "right") - firsts[side])
    shown = np.min(counts, axis=0)
    columns = {"candidate": np.repeat(np.arange(len(ranked), dtype=np.int32), shown)}
    for side, terms in sides.items():
        columns |= _places(side, terms, examples[side][ranges(firsts[side], firsts[side] + shown)])
    for part in ("sentence", "start", "end"):
        columns.setdefault(f"target_{part}", np.full(shown.sum(), -1, np.int32))
    return pd.DataFrame(columns)


def _places(side: str, terms: Terms, chosen: NDArray[Any]) -> dict[str, Ints]:
    spans, text = terms.spans[chosen], terms.text
    return {
        f"{side}_sentence": text.sentence_of[spans.starts],
        f"{side}_start": text.starts[spans.starts],
        f"{side}_end": text.ends[spans.ends - 1],
    }
