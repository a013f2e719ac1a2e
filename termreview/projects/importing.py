"""The job that reads an upload. Its text counts only once the whole of it has been read."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from extraction.alignment.sentences import align_documents
from extraction.comparable.pairing import pair_documents
from extraction.corpus import Collection, ComparableCorpus
from extraction.encoder import load_encoder
from extraction.errors import InputError
from extraction.formats import (
    Ambiguity,
    Content,
    InputFile,
    Memory,
    Request,
    Unit,
    content_of,
)
from extraction.inputs import read_collection
from extraction.progress import Progress, within
from termreview.jobs.attempts import Attempt
from termreview.jobs.models import State
from termreview.projects.models import Kind, Project, Upload
from termreview.projects.texts import write_records

SAMPLES_SHOWN = 5
NAMES_SHOWN = 100

Findings = dict[str, Any]
"""The `kind`, `sizes` and `report` of an upload."""


def read_upload(attempt: Attempt[Upload]) -> None:
    upload = attempt.job
    attempt.progress("Opening the files", 0)
    digest = digest_of(upload)
    refuse_copy(upload, digest)
    try:
        findings = READERS[Upload.Form(upload.form)](upload, attempt.progress)
    except Ambiguity as ambiguity:
        upload.discard_partial_work()
        attempt.finish(State.ASKING, questions=ambiguity.as_json())
    else:
        attempt.finish(digest=digest, **findings)


def files_of(upload: Upload, side: str) -> list[InputFile]:
    return [InputFile.at(upload.original(side, n), name) for n, name in enumerate(upload.file_names[side])]


def digest_of(upload: Upload) -> str:
    sides = [sorted(file.digest() for file in files_of(upload, side)) for side in sorted(upload.file_names)]
    return hashlib.sha256(repr((str(upload.form), upload.target_language, sides)).encode()).hexdigest()


def refuse_copy(upload: Upload, digest: str) -> None:
    if earlier := upload.project.uploads.filter(state=State.DONE, digest=digest).first():
        raise InputError(f"The project already has this text, as “{earlier}”. Nothing was added.")


def read_files(upload: Upload, progress: Progress) -> Findings:
    project, files = upload.project, files_of(upload, "source")
    source, targets = project.source_language, project.target_languages
    if not targets and content_of(files) is Content.DOCUMENTS:
        documents = read_collection(files, source, progress)
        units = [{source: sentence} for sentence in documents.sentences]
        return store_units(upload, units, {"documents": {source: len(documents.names)}})
    memory = Memory(files, Request(source, targets, upload.answers, interactive=True))
    findings = store_units(upload, memory.units(progress), {})
    findings["report"]["memory"] = memory.report.as_json()
    return findings


def read_translated(upload: Upload, progress: Progress) -> Findings:
    source, target = read_both_sides(upload, within(progress, 0, 0.3))
    encoder = load_encoder(within(progress, 0.3, 0.4))
    aligned = align_documents(source, target, encoder, within(progress, 0.4, 1))
    pairs = zip(aligned.corpus.source.sentences, aligned.corpus.target.sentences, strict=True)
    units = [{source.language: left, target.language: right} for left, right in pairs]
    if not units:
        raise InputError(
            "No sentences could be aligned. If these are not translations, upload them as comparable."
        )
    return store_units(upload, units, describe_sides(source, target, aligned.unpaired))


def read_comparable(upload: Upload, progress: Progress) -> Findings:
    source, target = read_both_sides(upload, within(progress, 0, 0.7))
    progress("Pairing the documents", 0.7)
    pairing = pair_documents(ComparableCorpus(source, target))
    write_records(upload, (record for side in (source, target) for record in document_records(side)))
    paired = [{pair[side] for pair in pairing.pairs} for side in (0, 1)]
    unpaired = [
        name
        for side, positions in zip((source, target), paired, strict=True)
        for position, name in enumerate(side.names)
        if positions and position not in positions
    ]
    report = describe_sides(source, target, unpaired) | {
        "pairing": pairing.summary,
        "pair_count": len(pairing.pairs),
        "pairs": [(source.names[left], target.names[right]) for left, right in pairing.pairs[:NAMES_SHOWN]],
    }
    sentences = [*source.sentences, *target.sentences]
    size = {"segments": len(sentences), "characters": sum(map(len, sentences))}
    return {"kind": Kind.COMPARABLE, "sizes": {target.language: size}, "report": report}


READERS = {
    Upload.Form.FILES: read_files,
    Upload.Form.TRANSLATED: read_translated,
    Upload.Form.COMPARABLE: read_comparable,
}


def read_both_sides(upload: Upload, progress: Progress) -> tuple[Collection, Collection]:
    return (
        read_collection(files_of(upload, "source"), upload.project.source_language, within(progress, 0, 0.5)),
        read_collection(files_of(upload, "target"), upload.target_language, within(progress, 0.5, 1)),
    )


def describe_sides(source: Collection, target: Collection, unpaired: Sequence[str]) -> dict[str, Any]:
    return {
        "documents": {side.language: len(side.names) for side in (source, target)},
        "unpaired": list(unpaired[:NAMES_SHOWN]),
        "unpaired_count": len(unpaired),
    }


def document_records(side: Collection) -> Iterator[dict[str, Any]]:
    for name, start, end in zip(side.names, side.bounds, side.bounds[1:], strict=False):
        yield {"language": side.language, "name": name, "sentences": side.sentences[start:end]}


def store_units(upload: Upload, units: Iterable[Unit], report: dict[str, Any]) -> Findings:
    tally = Tally(upload.project)
    write_records(upload, map(tally.count, units))
    kind = Kind.PARALLEL if upload.project.target_languages else Kind.MONOLINGUAL
    return {"kind": kind, "sizes": tally.sizes(), "report": report | {"samples": tally.samples}}


class Tally:
    """Measures units as they stream past."""

    def __init__(self, project: Project) -> None:
        self.source, self.targets = project.source_language, project.run_languages
        self.segments: Counter[str] = Counter()
        self.characters: Counter[str] = Counter()
        self.samples: list[Unit] = []

    def count(self, unit: Unit) -> Unit:
        for target in self.targets:
            if not target or target in unit:
                self.segments[target] += 1
                self.characters[target] += len(unit[self.source]) + len(unit.get(target, ""))
        opens_a_language = any(self.segments[code] == 1 for code in unit)
        if len(self.samples) < SAMPLES_SHOWN or opens_a_language:
            self.samples.append(unit)
        return unit

    def sizes(self) -> dict[str, dict[str, int]]:
        return {
            code: {"segments": n, "characters": self.characters[code]} for code, n in self.segments.items()
        }
