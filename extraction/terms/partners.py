"""Pairing terms that were found in each language alone, among those that share segments."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from extraction.arrays import Ints
from extraction.progress import Progress
from extraction.terms.folding import Terms
from extraction.terms.measures import Floats
from extraction.terms.table import Sightings

Fit = Callable[[Ints, Ints, Ints], Floats]
"""Scores pairs from their source terms, their target terms and the number of segments that they share."""

BLOCK_PAIRS = 2_000_000


def segments_of(terms: Terms) -> csr_array:
    """A row for each term, with a 1 for each segment that holds it."""
    cells = terms.of_span, terms.text.sentence_of[terms.spans.starts]
    shape = terms.count, len(terms.text.sentences)
    return csr_array((np.ones(len(terms.spans), bool), cells), shape=shape).astype(np.int32)


def best_partners(
    source: csr_array, target: csr_array, fit: Fit, progress: Progress, least_shared: int = 1
) -> pd.DataFrame:
    """The `target_term` of the highest `fit` above zero, for each `source_term` that has one."""
    by_segment = target.T.tocsr()
    work = np.cumsum(source @ np.diff(by_segment.indptr).astype(np.int64))
    cuts = [0, *np.flatnonzero(np.diff(work // BLOCK_PAIRS)) + 1, len(work)]
    blocks = []
    for start, end in pairwise(cuts):
        progress("Pairing terms", start / max(len(work), 1))
        shared = (source[start:end] @ by_segment).tocoo()
        enough = shared.data >= least_shared
        rows, columns = shared.row[enough] + start, shared.col[enough]
        pairs = pd.DataFrame({"source_term": rows, "target_term": columns})
        pairs["fit"] = fit(rows, columns, shared.data[enough])
        pairs = pairs[pairs["fit"] > 0]
        best = pairs[pairs["fit"] == pairs.groupby("source_term")["fit"].transform("max")]
        blocks.append(best.sort_values(["source_term", "target_term"]).drop_duplicates("source_term"))
    return pd.concat(blocks, ignore_index=True)


def sightings_of(source: Terms, target: Terms, pairs: pd.DataFrame) -> Sightings:
    """One sighting for each segment that holds both terms of a pair. No source term may be in two pairs."""
    left, right = (
        pd.DataFrame({f"{side}_term": terms.of_span, "segment": terms.text.sentence_of[terms.spans.starts]})
        .drop_duplicates()
        .reset_index(names=side)
        for side, terms in (("source", source), ("target", target))
    )
    wanted = pairs[["source_term", "target_term"]].assign(row=np.arange(len(pairs)))
    seen = left.merge(wanted).merge(right)
    return Sightings(*(seen[column].to_numpy() for column in ("row", "source", "target")))
