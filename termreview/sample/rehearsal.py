from extraction.corpus import ParallelCorpus
from extraction.inputs import read_corpus
from extraction.methods import DEFAULT_METHOD, method_named
from extraction.methods.base import Job
from termreview.sample import DATA


def rehearse() -> None:
    """Extract the sample, with no encoder and so no download, and throw the result away."""
    method = method_named(DEFAULT_METHOD)
    method.runners[ParallelCorpus](read_corpus([DATA / "corpus.tsv"], "fr", "en"), Job(method.settle({})))
