"""The evidence that a pair of terms translate each other."""

import numpy as np
import pandas as pd

from extraction.arrays import Floats, Ints, group_maxima, group_means
from extraction.ranking.model import Features
from extraction.terms.folding import Terms
from extraction.terms.spans import content_words


def distinct_pairs(sighted: pd.DataFrame) -> tuple[Ints, pd.DataFrame]:
    """Each sighting's pair, and the pairs with their source_term, target_term and frequency."""
    codes = sighted["source_term"].to_numpy(np.int64) << 32 | sighted["target_term"].to_numpy()
    numbers, distinct = pd.factorize(codes)
    columns = {"source_term": distinct >> 32, "target_term": distinct & 0xFFFFFFFF, "frequency": np.bincount(numbers)}
    return numbers.astype(np.int32), pd.DataFrame(columns)


def translation_features(source, target, sighted, numbers, pairs, source_odds, target_odds, vs=None, vt=None) -> Features:
    s, t, n = (pairs[c].to_numpy() for c in ("source_term", "target_term", "frequency"))
    count = len(pairs)
    cost = sighted["cost"].to_numpy()
    mean = lambda v: group_means(numbers, v, count)
    mass = np.bincount(numbers, np.exp(-cost), count)
    F = {}
    F["log_count"] = np.log(n)
    F["once"] = n == 1
    F["cost"] = mean(cost)
    F["best_fit"] = group_maxima(numbers, np.exp(-cost), count)
    F["mutual"] = mean(sighted["mutual"].to_numpy())
    F["source_share"] = np.log(n / source.frequencies[s])
    F["target_share"] = np.log(n / target.frequencies[t])
    F["source_lead"] = mass / np.maximum(group_maxima(s, mass, source.count)[s], 1e-9)
    F["target_lead"] = mass / np.maximum(group_maxima(t, mass, target.count)[t], 1e-9)
    a, b = source.spans[sighted["source_span"].to_numpy()], target.spans[sighted["target_span"].to_numpy()]
    ws, wt = source.text.ends - source.text.starts, target.text.ends - target.text.starts
    ratio = np.log(source.examples.total(ws)[s] / ws.sum()) - np.log(target.examples.total(wt)[t] / wt.sum())
    F["length_gap"] = np.abs(ratio)
    from extraction.languages.text import Tag
    kind = lambda terms, sp: np.where((sp.lengths == 1) & np.isin(terms.text.tags[sp.starts], (Tag.VERB, Tag.ADJ)), terms.text.tags[sp.starts], 99)
    ka, kb = kind(source, a), kind(target, b)
    F["same_kind"] = mean(ka == kb)
    F["verb_mismatch"] = mean((ka == Tag.VERB) != (kb == Tag.VERB))
    na, nb = source.spans.nested()[sighted["source_span"]], target.spans.nested()[sighted["target_span"]]
    F["nesting_differs"] = mean(na != nb)
    F["termhood_gap"] = np.abs(source_odds[s] - target_odds[t])
    F["target_termhood"] = target_odds[t] - source_odds[s]
    if vs is not None:
        F["cosine"] = np.einsum("ij,ij->i", vs[s], vt[t])
    return {k: np.asarray(v, np.float32) for k, v in F.items()}
