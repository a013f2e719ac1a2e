"""What was read from the uploads, and the corpora that it adds up to.

An upload's text is a file of JSON lines, each a batch of records. A record is a unit, such as
`{"fr": "…", "en": "…"}`, or a comparable document with its `language`, `name` and `sentences`.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from extraction.corpus import (
    Collection,
    ComparableCorpus,
    Corpus,
    Document,
    MonolingualCorpus,
    ParallelCorpus,
    Side,
)
from termreview.jobs.models import State
from termreview.projects.models import Kind, Project, Upload

FILE_NAME = "records-v1.jsonl"
BATCH = 1_000

Record = dict[str, Any]
Item = TypeVar("Item")


def write_records(upload: Upload, records: Iterable[Record]) -> None:
    upload.folder.mkdir(parents=True, exist_ok=True)
    remaining = iter(records)
    with (upload.folder / FILE_NAME).open("w", encoding="utf-8") as file:
        while batch := list(islice(remaining, BATCH)):
            file.write(json.dumps(batch, ensure_ascii=False) + "\n")


def read_records(upload: Upload) -> Iterator[Record]:
    with (upload.folder / FILE_NAME).open(encoding="utf-8") as file:
        for line in file:
            yield from json.loads(line)


@dataclass(frozen=True)
class Material:
    """All the text of one kind that a project has for one target language: what one run reads."""

    kind: Kind
    source_language: str
    target_language: str
    uploads: Sequence[Upload]

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.target_language}"

    @property
    def stamp(self) -> str:
        """Changes when an upload is added, removed or read differently."""
        return " ".join(
            f"{each.pk}:{each.sizes[self.target_language]['characters']}" for each in self.uploads
        )

    @property
    def segments(self) -> int:
        return sum(upload.sizes[self.target_language]["segments"] for upload in self.uploads)

    @property
    def characters(self) -> int:
        return sum(upload.sizes[self.target_language]["characters"] for upload in self.uploads)

    def corpus(self) -> Corpus:
        source, target = self.source_language, self.target_language
        if self.kind == Kind.COMPARABLE:
            return ComparableCorpus(self.collection(source), self.collection(target))
        if self.kind == Kind.MONOLINGUAL:
            return MonolingualCorpus(Side(source, [text for (text,) in self.rows(source)]))
        rows = self.rows(source, target)
        return ParallelCorpus(Side(source, [row[0] for row in rows]), Side(target, [row[1] for row in rows]))

    def rows(self, *languages: str) -> list[tuple[str, ...]]:
        def rows_of(upload: Upload) -> list[tuple[str, ...]]:
            units = (unit for unit in read_records(upload) if languages[-1] in unit)
            return [tuple(map(unit.__getitem__, languages)) for unit in units]

        return new_in_each(map(rows_of, self.uploads), identity=lambda row: row)

    def collection(self, language: str) -> Collection:
        def documents_of(upload: Upload) -> list[Document]:
            # A folder for each upload, so that names used twice still pair within their own.
            folder = f"{upload.pk}/" if len(self.uploads) > 1 else ""
            records = (record for record in read_records(upload) if record["language"] == language)
            return [Document(folder + record["name"], record["sentences"]) for record in records]

        documents = new_in_each(map(documents_of, self.uploads), identity=lambda each: tuple(each.sentences))
        return Collection.of(language, documents)


def new_in_each(uploads: Iterable[list[Item]], identity: Callable[[Item], Hashable]) -> list[Item]:
    """Leave out what an earlier upload had, so that a fresh export of a memory adds only what it gained."""
    items: list[Item] = []
    for upload in uploads:
        seen = set(map(identity, items))
        items += [item for item in upload if identity(item) not in seen]
    return items


def materials(project: Project) -> list[Material]:
    """By target language, translations first."""
    uploads = list(project.uploads.filter(state=State.DONE).defer("report", "file_names").order_by("id"))
    return [
        Material(kind, project.source_language, target, fitting)
        for target in project.run_languages
        for kind in Kind
        if (fitting := [upload for upload in uploads if upload.kind == kind and target in upload.sizes])
    ]


def best_of_each_language(offered: Iterable[Material]) -> list[Material]:
    best: dict[str, Material] = {}
    for material in offered:
        best.setdefault(material.target_language, material)
    return list(best.values())
