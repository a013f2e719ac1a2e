"""The evidence that a phrase is a term: its shape, its use, and how special its words are to the subject."""

import numpy as np
import pandas as pd

from extraction.arrays import Floats, group_maxima, group_means, unit_rows
from extraction.encoder.vectors import ridge
from extraction.languages import language
from extraction.languages.text import Tag, Text
from extraction.ranking.model import Features
from extraction.terms.acronyms import definitions, is_acronym
from extraction.terms.folding import Terms
from extraction.terms.spans import word_classes


def standard(x, w):
    m = np.average(x, weights=w); return ((x - m) / np.sqrt(np.average((x - m) ** 2, weights=w) + 1e-9)).astype(np.float32)


def term_features(terms: Terms, vectors=None) -> Features:
    text, spans, ex = terms.text, terms.spans, terms.examples
    lang = language(text.language)
    classes = word_classes(text)
    isa = lambda letters: np.isin(classes, list(letters.encode()))
    share = lambda flags: terms.mean(spans.total(flags))
    content = isa("NAVR<>9")
    size = np.maximum(ex.total(content), 1)
    single = ex.lengths == 1
    freq = terms.frequencies
    N = len(text.forms)
    F = {}
    F["single"] = single
    F["words"] = size
    F["three_or_more"] = size >= 3
    F["log_freq"] = np.log(freq)
    F["log_freq_multi"] = np.log(freq) * ~single
    F["once"] = freq == 1
    F["once_multi"] = (freq == 1) & ~single
    free = terms.mean(~spans.nested())
    F["free"] = free
    F["free_multi"] = free * ~single
    lone = spans.lengths == 1
    F["lone_adj"] = terms.mean(lone & isa("A")[spans.starts])
    F["lone_verb"] = terms.mean(lone & isa("V")[spans.starts])
    F["verb_in"] = np.minimum(share(isa("V")), 1) * ~single
    F["adj_in"] = share(isa("A")) * ~single
    F["linkers"] = share(isa("o"))
    F["linkers_headlast"] = share(isa("o")) * (not lang.head_first)
    F["words_compounding"] = (size - 1) * lang.compounding
    F["nouns_headfirst"] = (share(isa("N")) - share(isa("op")) - 1) * lang.head_first * ~single
    F["preps"] = share(isa("p"))
    F["articles"] = share(isa("d") | (isa("o") & text.each(lambda w: w.lower() not in ("de", "d'", "di", "à", "en", "of", "van"), bool)))
    F["odd"] = share(isa("&R'9"))
    F["adj_first_headfirst"] = terms.mean(isa("A")[spans.starts] & ~lone) * lang.head_first
    left = isa("NA<>9")[spans.starts - 1] & ~text.opens_sentence[spans.starts]
    right = isa("NA<>").take(spans.ends, mode="clip") & ~text.opens_sentence.take(spans.ends, mode="clip")
    head_cut, modifier_cut = (left, right) if lang.head_first else (right, left)
    F["head_cut"] = terms.mean(head_cut) * ~single
    F["modifier_cut"] = terms.mean(modifier_cut) * ~single
    F["cut_single"] = terms.mean(head_cut) * single
    F["before_linker"] = terms.mean(isa("o").take(spans.ends, mode="clip"))
    F["proper"] = share(text.tags == Tag.PROPN) / size
    cap = text.each(lambda w: w[0].isupper() and not is_acronym(w), bool) & ~text.opens_sentence & (not lang.capital_nouns)
    F["capital"] = share(cap) / size
    F["acronym"] = share(text.each(is_acronym, bool)) / size
    F["digit"] = ex.total(text.each(lambda w: any(map(str.isdigit, w)), bool)) > 0
    F["hyphen"] = ex.total(text.each(lambda w: "-" in w, bool)) > 0
    F["short"] = ex.total(text.each(lambda w: len(w) < 3, bool) & content) > 0
    F["letters"] = np.log(ex.total((text.ends - text.starts) * content) / size + 1)
    quote = text.each(lambda w: not w[0].isalnum(), bool)
    F["set_off"] = terms.mean((quote[spans.starts - 1] | text.opens_sentence[spans.starts]) & quote.take(spans.ends, mode="clip"))
    a, b = definitions(text)
    key = lambda s: s.starts.astype(np.int64) * N + s.ends
    F["defined"] = terms.mean(np.isin(key(spans), np.concatenate([key(a), key(b)]))) > 0

    L = len(text.lemma_names)
    counts = np.bincount(text.lemmas, minlength=L)
    zipf = np.maximum(group_maxima(text.lemmas, text.each(lang.zipf, np.float32), L), np.array([lang.zipf(w) for w in text.lemma_names]))
    ratio = np.log10(np.maximum(counts, 1) / N) + 9 - np.maximum(zipf, 1.5)
    iscontent = group_means(text.lemmas, isa("NAV"), L) > 0.5
    proper = group_means(text.lemmas, (text.tags == Tag.PROPN), L)
    wordlike = np.array([len(w) > 2 or not lang.spaced for w in text.lemma_names])
    tokens, owners = ex.tokens()
    keep = content[tokens]; tokens, owners = tokens[keep], owners[keep]
    lem = text.lemmas[tokens]
    noun = isa("N")[tokens]
    def agg(name, v, kinds="smlh"):
        v = v.astype(np.float32)
        x = v[lem]
        mean = group_means(owners, x, terms.count)
        if "s" in kinds: F[name + "_single"] = mean * single
        if "m" in kinds: F[name + "_mean"] = mean * ~single
        if "l" in kinds: F[name + "_least"] = (100 - group_maxima(owners, 100 - x, terms.count)) * ~single
        if "h" in kinds: F[name + "_head"] = v[text.lemmas[ex.starts if lang.head_first else ex.ends - 1]] * ~single
    agg("ratio", np.clip(ratio, -1, 3))
    agg("zipf", np.maximum(zipf, 1.5) - 3)
    agg("unknown", zipf == 0, "sm")
    if text.language != "en":
        en = language("en")
        agg("foreign", np.array([en.zipf(w) for w in text.lemma_names]) > zipf + 0.8, "sm")
    else:
        F["foreign_single"] = F["foreign_mean"] = np.zeros(terms.count)
    agg("known", np.array([lang.knows(w) for w in text.lemma_names]), "sm")
    block = np.arange(N) // 400
    spread = np.bincount(pd.unique(block.astype(np.int64) * L + text.lemmas) % L, minlength=L)
    B = block[-1] + 1
    agg("burst", np.log((B * (1 - np.exp(-counts / B)) + 1) / (spread + 1)), "sm")
    rarest = 100 - group_maxima(owners, 100 - np.log(counts[lem]), terms.count)
    F["cohesion"] = (np.log(freq) - rarest) * ~single
    F["dice"] = (np.log(freq) - group_means(owners, np.log(counts[lem]), terms.count)) * ~single
    keyness = iscontent * wordlike * (1 - proper) * np.clip(ratio - 0.7, 0, 2) * np.log1p(np.maximum(counts - 1, 0)) ** 2
    w = iscontent * np.sqrt(counts) + 1e-9
    # company
    kt = (keyness / np.maximum(keyness.max(), 1e-9))[text.lemmas]
    run = np.concatenate([[0], np.cumsum(kt)])
    near = (run[np.minimum(spans.ends + 15, N)] - run[spans.ends] + run[spans.starts] - run[np.maximum(spans.starts - 15, 0)]) / 30
    F["company"] = terms.mean(near) / max(kt.mean(), 1e-9)
    if vectors is not None:
        for name, V in zip(("ctx", "static"), vectors):
            V = unit_rows(V - np.average(V, axis=0, weights=w).astype(np.float32))
            centre = keyness.astype(np.float32) @ V
            agg("topic_" + name, standard(V @ centre, w))
            top = np.argsort(-keyness)[:100]
            sims = V @ V[top].T
            sims[top, np.arange(len(top))] = 0
            agg("kin_" + name, standard(np.sort(sims, axis=1)[:, -3:].mean(axis=1), w))
            m = iscontent & wordlike & (counts > 1) & (proper < 0.5)
            y = np.clip(ratio, -0.5, 2.5).astype(np.float32); y -= y[m].mean()
            sw = np.sqrt(np.log1p(counts[m])).astype(np.float32)
            agg("smooth_" + name, standard(V @ ridge(V[m] * sw[:, None], y[m] * sw, 30.0), w))
    return {k: np.asarray(v, np.float32) for k, v in F.items()}
