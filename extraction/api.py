"""The library's front door.

>>> from extraction.api import extract
>>> extract("memory.tmx", source="fr", target="en").table()  # doctest: +SKIP
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from extraction.corpus import ComparableCorpus, Corpus, MonolingualCorpus, ParallelCorpus, sides_of
from extraction.encoder import load_encoder
from extraction.errors import InputError
from extraction.inputs import read_corpus
from extraction.methods import DEFAULT_METHOD, method_named, methods
from extraction.methods.base import Job
from extraction.progress import Progress, silent, within
from extraction.result import Extraction

__all__ = ["Extraction", "InputError", "extract", "extract_corpus", "read_corpus"]

KINDS = {
    ParallelCorpus: "translations",
    ComparableCorpus: "comparable documents",
    MonolingualCorpus: "one language alone",
}


def extract(
    *paths: Path | str,
    source: str,
    target: str | None = None,
    comparable: bool = False,
    method: str = DEFAULT_METHOD,
    settings: Mapping[str, object] | None = None,
    progress: Progress = silent,
) -> Extraction:
    """Rank the terms of files, folders or ZIPs. Raises `InputError`, whose message names the cause."""
    method_named(method).settle(settings or {})  # A mistyped choice should not wait for the reading.
    corpus = read_corpus(paths, source, target, comparable, within(progress, 0, 0.05))
    return extract_corpus(corpus, method=method, settings=settings, progress=within(progress, 0.05, 1))


def extract_corpus(
    corpus: Corpus,
    *,
    method: str = DEFAULT_METHOD,
    settings: Mapping[str, object] | None = None,
    known_pairs: Sequence[tuple[str, str]] = (),
    progress: Progress = silent,
) -> Extraction:
    """Rank the terms of text that is already in memory."""
    chosen, kind = method_named(method), type(corpus)
    if kind not in chosen.runners:
        able = [name for name, other in methods().items() if kind in other.runners]
        raise InputError(
            f"The method “{method}” does not take {KINDS[kind]}. Choose from: {', '.join(able)}."
        )
    if isinstance(corpus, ParallelCorpus) and len(corpus.source.sentences) != len(corpus.target.sentences):
        raise InputError("The two sides of a parallel corpus must have the same number of sentences.")
    if not all(any(side.sentences) for side in sides_of(corpus)):
        raise InputError("There is no text to extract terms from.")
    settled = chosen.settle(settings or {})
    is_wanted = any(chosen.wants_encoder(side.language) for side in sides_of(corpus))
    encoder = load_encoder(within(progress, 0, 0.02)) if is_wanted else None
    return chosen.runners[kind](corpus, Job(settled, known_pairs, encoder, within(progress, 0.02, 1)))
