"""From files to a corpus: telling memories from documents, and aligning documents that are translations."""

from collections.abc import Callable, Sequence
from pathlib import Path

from extraction.alignment.sentences import align_documents
from extraction.corpus import (
    Collection,
    ComparableCorpus,
    Corpus,
    Document,
    MonolingualCorpus,
    ParallelCorpus,
    Side,
)
from extraction.encoder import load_encoder
from extraction.errors import InputError
from extraction.formats import (
    Content,
    Memory,
    Request,
    content_of,
    line_aligned,
    normalise_code,
    read_documents,
)
from extraction.formats.files import Paths
from extraction.languages import split_sentences
from extraction.progress import Progress, silent, within

Tell = Callable[[str], object]
"""Takes a sentence for the user on what was read and what was left out."""


def untold(message: str) -> None:
    """The `Tell` of callers that don't listen."""


def read_corpus(
    paths: Sequence[Path | str],
    source: str,
    target: str | None = None,
    comparable: bool = False,
    progress: Progress = silent,
    tell: Tell = untold,
) -> Corpus:
    files = [Path(path) for path in paths]
    request = Request(normalise_code(source), [normalise_code(target)] if target else [])
    if not files:
        raise InputError("Give at least one file or folder to read.")
    if comparable:
        return ComparableCorpus(*_two_collections(files, request, progress))
    if not target:
        return MonolingualCorpus(read_collection(files, request.source, progress))
    if content_of(files) != Content.DOCUMENTS or _go_line_by_line(files, request):
        return _read_memory(files, request, progress, tell)
    collections = _two_collections(files, request, within(progress, 0, 0.3))
    aligned = align_documents(
        *collections, load_encoder(within(progress, 0.3, 0.3)), within(progress, 0.3, 1)
    )
    tell(f"Aligned {len(aligned.corpus.source.sentences):,} sentence pairs.")
    if aligned.unpaired:
        tell(f"Left out for want of a translation: {', '.join(aligned.unpaired)}.")
    return aligned.corpus


def read_collection(paths: Paths, language: str, progress: Progress = silent) -> Collection:
    texts = read_documents(paths, language, progress)
    return Collection.of(
        language, [Document(text.name, split_sentences(text.paragraphs, language)) for text in texts]
    )


def _go_line_by_line(files: list[Path], request: Request) -> bool:
    """Two folders hold documents, even if their line counts happen to agree."""
    return not (len(files) == 2 and all(path.is_dir() for path in files)) and line_aligned(files, request)


def _read_memory(files: list[Path], request: Request, progress: Progress, tell: Tell) -> ParallelCorpus:
    memory = Memory(files, request)
    source, target = request.languages
    sources, targets = [], []
    for unit in memory.units(progress):
        sources.append(unit[source])
        targets.append(unit[target])
    tell(memory.report.summary())
    return ParallelCorpus(Side(source, sources), Side(target, targets))


def _two_collections(
    files: list[Path], request: Request, progress: Progress
) -> tuple[Collection, Collection]:
    if not request.targets:
        raise InputError("Comparable documents need a target language.")
    if len(files) != 2:
        raise InputError(
            "Documents in two languages need two inputs: the source language's file, folder or ZIP, "
            f"then the target language's. {len(files)} given."
        )
    return (
        read_collection(files[:1], request.source, within(progress, 0, 0.5)),
        read_collection(files[1:], request.targets[0], within(progress, 0.5, 1)),
    )
