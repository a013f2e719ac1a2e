"""The default method. The encoder reads a bounded sample and guides fast models that read everything."""

from extraction.comparable.auto import extract_comparable
from extraction.corpus import ComparableCorpus, MonolingualCorpus, ParallelCorpus, sides_of
from extraction.languages.tagging import can_tag
from extraction.methods import statistical
from extraction.methods.base import Job, Method
from extraction.progress import within
from extraction.ranking.model import shipped_ranker
from extraction.ranking.study import study_pairs, study_terms
from extraction.ranking.verdict import rank_pairs, rank_terms
from extraction.result import Extraction
from extraction.terms.repeats import in_whole_corpus, without_repeats


def extract_aligned(corpus: ParallelCorpus | MonolingualCorpus, job: Job) -> Extraction:
    sides, kept = without_repeats(sides_of(corpus))
    is_tagged = all(can_tag(side.language, job.encoder) for side in sides)
    extract = _extract if is_tagged else statistical.METHOD.runners[type(corpus)]
    return in_whole_corpus(extract(type(corpus)(*sides), job), kept)


def _extract(corpus: ParallelCorpus | MonolingualCorpus, job: Job) -> Extraction:
    studying = within(job.progress, 0, 0.85)
    evidence = ["parts of speech", "general-language frequencies"]
    encoder = f"the encoder {job.encoder.name}" if job.encoder else "no encoder"
    if isinstance(corpus, MonolingualCorpus):
        terms = study_terms(corpus.source, job.encoder, studying, job.known_pairs)
        job.progress("Ranking terms", 0.85)
        return rank_terms(terms, shipped_ranker(), [*evidence, encoder])
    pairs = study_pairs(corpus.source, corpus.target, job.encoder, studying, job.known_pairs)
    job.progress("Ranking pairs", 0.85)
    return rank_pairs(pairs, shipped_ranker(), [*evidence, "word alignment", "spelling", encoder])


METHOD = Method(
    name="auto",
    summary="Weighs grammar, word alignment and a multilingual encoder. The best choice for any text.",
    runners={
        ParallelCorpus: extract_aligned,
        MonolingualCorpus: extract_aligned,
        ComparableCorpus: extract_comparable,
    },
    seconds=lambda kind, characters, settings: (
        10 + characters / (350_000 if kind is ComparableCorpus else 750_000)
    ),
    wants_encoder=lambda code: True,
)
