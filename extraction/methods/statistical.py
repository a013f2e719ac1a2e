"""Repeated word sequences, paired by how often they share segments. With no tagger, any language will do."""

import numpy as np
import pandas as pd

from extraction.arrays import Flags, Ints
from extraction.corpus import MonolingualCorpus, ParallelCorpus, Side
from extraction.languages import language
from extraction.languages.text import Text
from extraction.languages.untagged import untagged
from extraction.methods.base import Job, Method
from extraction.progress import within
from extraction.result import Extraction
from extraction.terms.folding import Terms, fold
from extraction.terms.measures import SIGNIFICANT, Floats, association
from extraction.terms.partners import best_partners, segments_of, sightings_of
from extraction.terms.spans import spans_matching, word_classes
from extraction.terms.table import tabulate
from extraction.terms.weights import Weights

STOP = "s"
N_GRAM = f"N(?:{STOP}{{0,2}}N)*"
LONGEST = 4
LEAST_FREQUENCY = 2
SHORTLISTED_DICE = 0.5
SHORTLISTED_LOG_RATIO = 2.0
STOP_WORD_SHARE, LONGEST_GUESSED_STOP_WORD = 0.008, 4


def extract_pairs(corpus: ParallelCorpus, job: Job) -> Extraction:
    source, target = _n_grams(corpus.source, job, 0), _n_grams(corpus.target, job, 0.2)
    left, right = segments_of(source), segments_of(target)
    source_counts, target_counts = left.sum(axis=1), right.sum(axis=1)
    source_sizes, target_sizes = source.relative_sizes, target.relative_sizes

    def fit(sources: Ints, targets: Ints, shared: Ints) -> Floats:
        # One segment more, which holds neither, keeps a pair that is in all the others from scoring zero.
        strength = association(shared, source_counts[sources], target_counts[targets], left.shape[1] + 1)
        # A phrase and its parts often share the same segments; then the likeliest length decides.
        return strength / (1 + np.abs(source_sizes[sources] - target_sizes[targets]) / 10)

    pairs = best_partners(left, right, fit, within(job.progress, 0.4, 0.8), LEAST_FREQUENCY)
    job.progress("Ranking terms", 0.8)
    sightings = sightings_of(source, target, pairs)
    shared = np.bincount(sightings.rows, minlength=len(pairs))
    dice = 2 * shared / (source_counts[pairs["source_term"]] + target_counts[pairs["target_term"]])
    ranking = pairs.merge(_ranking(source))
    ranking = ranking.assign(
        score=ranking["score"] * dice**2,
        frequency=shared,
        shortlisted=ranking["shortlisted"] & (dice >= SHORTLISTED_DICE) & (ranking["fit"] > SIGNIFICANT),
        reason=[f"Together in {share:.0%} of their segments" for share in dice],
    )
    return tabulate(source, target, ranking, ("repeated word sequences", "shared segments"), sightings)


def extract_terms(corpus: MonolingualCorpus, job: Job) -> Extraction:
    terms = _n_grams(corpus.source, job, 0)
    job.progress("Ranking terms", 0.6)
    return tabulate(terms, None, _ranking(terms), ("repeated word sequences",))


def _n_grams(side: Side, job: Job, done: float) -> Terms:
    job.progress("Counting word sequences", done)
    text = untagged(side.sentences, side.language)
    classes = np.where(_stop_words(text)[text.lemmas], ord(STOP), word_classes(text)).astype(np.uint8)
    every = fold(text, spans_matching(text, classes, N_GRAM, LONGEST))
    repeated = every.frequencies[every.of_span] >= LEAST_FREQUENCY
    of_span, kept = pd.factorize(every.of_span[repeated])
    return Terms(text, every.spans[repeated], of_span.astype(np.int32), len(kept))


def _stop_words(text: Text) -> Flags:
    """Where the language has no stop list, the text's commonest short words stand in."""
    listed = language(text.language).stop_words
    if not listed:
        commonest = np.flatnonzero(np.bincount(text.lemmas) > STOP_WORD_SHARE * len(text.lemmas) + 5)
        words = (text.lemma_names[number] for number in commonest.tolist())
        listed = frozenset(
            word for word in words if word.isalpha() and len(word) <= LONGEST_GUESSED_STOP_WORD
        )
    return np.array([word in listed for word in text.lemma_names], bool)


def _ranking(terms: Terms) -> pd.DataFrame:
    """By C-value, which discounts pieces of longer phrases, and by rarity in general language."""
    weights = Weights(terms)
    unithood = np.maximum(weights.c_values(modified=True), 0)
    log_ratios = np.maximum(weights.summed_log_ratios / weights.lengths, 0)
    return pd.DataFrame(
        {
            "source_term": np.arange(terms.count),
            "score": np.log1p(unithood) * log_ratios,
            "frequency": terms.frequencies,
            "shortlisted": (unithood >= LEAST_FREQUENCY) & (log_ratios >= SHORTLISTED_LOG_RATIO),
            "reason": [f"Seen {count:,} times" for count in terms.frequencies.tolist()],
        }
    )


METHOD = Method(
    name="statistical",
    summary="Pairs repeated word sequences by the segments that they share. Works for any language.",
    runners={ParallelCorpus: extract_pairs, MonolingualCorpus: extract_terms},
    wants_encoder=lambda code: False,
    seconds=lambda kind, characters, settings: 2 + characters / 1_500_000,
)
