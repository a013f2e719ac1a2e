"""LUIZ (Vintar, 2010): each language's terms are found alone, then paired through bags of equivalents."""

import numpy as np
from scipy.sparse import csr_array

from extraction.alignment.ibm import word_lexicon
from extraction.arrays import Ints, places_in_groups
from extraction.corpus import MonolingualCorpus, ParallelCorpus, Side
from extraction.languages import language
from extraction.languages.analysis import analyse
from extraction.methods.base import Job, Method
from extraction.progress import within
from extraction.result import Extraction
from extraction.terms.folding import Terms, fold
from extraction.terms.measures import Floats
from extraction.terms.partners import Fit, best_partners, segments_of, sightings_of
from extraction.terms.spans import spans_matching, word_classes
from extraction.terms.table import tabulate
from extraction.terms.weights import Weights

# In the letters of `extraction.terms.spans`: after Daille (1996), and Justeson and Katz (1995).
HEAD_FIRST = "N[NA]{0,2}|NA?[op]d?NA?|NoNoN|NoV"
HEAD_LAST = "[AN]{0,3}N|A?N[op]d?A?N"
UNSPACED = "[A<]?N[N>]*|N>?oN>?"
LONGEST = 6
SEGMENTS_SEARCHED = 10
EVIDENCE = ("part-of-speech patterns", "general-language frequencies")


def extract_pairs(corpus: ParallelCorpus, job: Job) -> Extraction:
    source, target = _candidates(corpus.source, job, 0), _candidates(corpus.target, job, 0.1)
    lexicon = word_lexicon(source.text, target.text, within(job.progress, 0.2, 0.5))
    searched = segments_of(source)
    searched.data[places_in_groups(searched.tocoo().row) >= SEGMENTS_SEARCHED] = 0
    searched.eliminate_zeros()
    fit = _coverage(source, target, lexicon)
    pairs = best_partners(searched, segments_of(target), fit, within(job.progress, 0.5, 0.8))

    job.progress("Ranking terms", 0.8)
    sightings = sightings_of(source, target, pairs)
    ranking = pairs.merge(Weights(source).vintar_ranking()).assign(
        frequency=np.bincount(sightings.rows, minlength=len(pairs)),
        reason=[f"Its words' translations cover {min(share, 1):.0%} of the target" for share in pairs["fit"]],
    )
    return tabulate(source, target, ranking, (*EVIDENCE, "a word lexicon learnt from the corpus"), sightings)


def extract_terms(corpus: MonolingualCorpus, job: Job) -> Extraction:
    terms = _candidates(corpus.source, job, 0)
    job.progress("Ranking terms", 0.5)
    return tabulate(terms, None, Weights(terms).vintar_ranking(), EVIDENCE)


def _candidates(side: Side, job: Job, done: float) -> Terms:
    job.progress("Tagging", done)
    text, declared = analyse(side.sentences, side.language, job.encoder), language(side.language)
    pattern = HEAD_FIRST if declared.head_first else HEAD_LAST if declared.spaced else UNSPACED
    return fold(text, spans_matching(text, word_classes(text), pattern, LONGEST))


def _coverage(source: Terms, target: Terms, lexicon: csr_array) -> Fit:
    """The probability that the source's bag gives to the target's words, for each word of the longer term."""
    bags = source.words @ lexicon
    source_sizes, target_sizes = np.diff(source.words.indptr), np.diff(target.words.indptr)

    def fit(sources: Ints, targets: Ints, shared: Ints) -> Floats:
        # `words` has divided by both lengths, so the shorter is multiplied back.
        mean = (bags[sources] * target.words[targets]).sum(axis=1)
        return mean * np.minimum(source_sizes[sources], target_sizes[targets])

    return fit


METHOD = Method(
    name="luiz",
    summary="LUIZ (Vintar, 2010): finds each language's terms by pattern, then pairs them by their words.",
    runners={ParallelCorpus: extract_pairs, MonolingualCorpus: extract_terms},
    seconds=lambda kind, characters, settings: (
        3 + characters / (500_000 if kind is ParallelCorpus else 1_500_000)
    ),
)
