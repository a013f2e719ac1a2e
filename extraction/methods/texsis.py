"""TExSIS (Macken, Lefever and Hoste, 2013): aligned chunks are the candidates, which statistics filter."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from extraction.alignment.chunks import FLAVOURS, align_chunks
from extraction.alignment.chunks.anchors import Phrases
from extraction.alignment.chunks.candidates import lone_candidates, paired_candidates
from extraction.alignment.ibm import align_both_ways
from extraction.arrays import Flags
from extraction.corpus import MonolingualCorpus, ParallelCorpus, Side
from extraction.languages.analysis import analyse
from extraction.languages.chunking import Chunks, chunk
from extraction.methods.base import Job, Method, Setting
from extraction.progress import within
from extraction.result import Extraction
from extraction.terms.folding import fold
from extraction.terms.table import Sightings, tabulate
from extraction.terms.weights import Weights

LEAST_FREQ_RATIO = 0.2
EVIDENCE = ("rule-based chunks", "general-language frequencies")


def extract_pairs(corpus: ParallelCorpus, job: Job) -> Extraction:
    source, target = _chunked(corpus.source, job, 0, 0.07), _chunked(corpus.target, job, 0.07, 0.15)
    directions = align_both_ways(source.text, target.text, within(job.progress, 0.15, 0.65))
    phrases = align_chunks(
        source, target, directions, job.settings["alignment"], within(job.progress, 0.65, 0.9)
    )
    job.progress("Ranking terms", 0.9)
    return rank_pairs(source, target, phrases, job.settings)


def rank_pairs(source: Chunks, target: Chunks, phrases: Phrases, settings: Mapping[str, Any]) -> Extraction:
    source_spans, target_spans = paired_candidates(source, target, phrases)
    left, right = Weights(fold(source.text, source_spans)), Weights(fold(target.text, target_spans))
    seen = left.terms.of_span.astype(np.int64) * right.terms.count + right.terms.of_span
    pair_of, pairs = pd.factorize(seen)
    sources, targets = np.divmod(pairs, max(right.terms.count, 1))
    frequencies = np.bincount(pair_of, minlength=len(pairs))

    ratios = frequencies / np.maximum(left.terms.frequencies[sources], right.terms.frequencies[targets])
    kept = _passes_filters(left, settings)[sources] & _passes_filters(right, settings)[targets]
    if settings["freq-ratio"]:
        kept &= ratios >= LEAST_FREQ_RATIO
    ranking = pd.DataFrame(
        {
            "source_term": sources,
            "target_term": targets,
            "score": (left.vintar(sources, frequencies) + right.vintar(targets, frequencies)) / 2,
            "frequency": frequencies,
            "shortlisted": True,
            "reason": [
                f"Aligned chunks; at least {ratio:.0%} of each term's translations" for ratio in ratios
            ],
        }
    )
    spans = np.flatnonzero(kept[pair_of])
    sightings = Sightings((np.cumsum(kept) - 1)[pair_of[spans]], spans, spans)
    evidence = (f"IBM Model 4 word links ({settings['alignment']})", *EVIDENCE)
    return tabulate(left.terms, right.terms, ranking[kept], evidence, sightings)


def extract_terms(corpus: MonolingualCorpus, job: Job) -> Extraction:
    chunks = _chunked(corpus.source, job, 0, 0.7)
    job.progress("Ranking terms", 0.7)
    weights = Weights(fold(chunks.text, lone_candidates(chunks)))
    ranking = weights.vintar_ranking()[_passes_filters(weights, job.settings)]
    return tabulate(weights.terms, None, ranking, EVIDENCE)


def _chunked(side: Side, job: Job, start: float, end: float) -> Chunks:
    job.progress("Tagging", start)
    return chunk(analyse(side.sentences, side.language, job.encoder), within(job.progress, start, end))


def _passes_filters(weights: Weights, settings: Mapping[str, Any]) -> Flags:
    single = weights.overused if settings["log-likelihood"] else True
    several = weights.c_values() > 0 if settings["c-value"] else True
    return np.where(weights.lengths == 1, single, several)


METHOD = Method(
    name="texsis",
    summary="TExSIS (Macken and others, 2013): aligns chunks, then filters and ranks the aligned phrases.",
    runners={ParallelCorpus: extract_pairs, MonolingualCorpus: extract_terms},
    seconds=lambda kind, characters, settings: (
        4 + characters / (90_000 if kind is ParallelCorpus else 800_000)
    ),
    settings=(
        Setting("alignment", "chunk", "How the word links of the two directions are combined.", FLAVOURS),
        Setting("log-likelihood", True, "Drop single words that are no commoner than in general language."),
        Setting("c-value", True, "Drop phrases that occur only inside longer candidates."),
        Setting("freq-ratio", True, "Drop pairs that make up under a fifth of a term's translations."),
    ),
)
