"""Translation memories and other aligned text, streamed as units."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from extraction.errors import InputError
from extraction.formats import limits
from extraction.formats.aligned import aligned_units, group_by_name
from extraction.formats.codes import tidy_code
from extraction.formats.files import InputFile, Paths, without_copies
from extraction.formats.identify import check_languages
from extraction.formats.reader import Reader, Skip, Unit
from extraction.formats.registry import holds_table, recognise
from extraction.formats.report import Report, missing_languages
from extraction.formats.request import Request
from extraction.formats.tables import read_tables
from extraction.formats.text import clean
from extraction.formats.variants import StreamedCodes, match_codes
from extraction.progress import Progress, silent

BATCH_UNITS = 1000
_SAMPLES_SHOWN = 5
_UNITS_CHECKED = 400


@dataclass(frozen=True)
class _Part:
    """A file, or a set of line-aligned files."""

    files: list[InputFile]
    read: Callable[[], Iterator[Unit | Skip]]

    @property
    def name(self) -> str:
        return " with ".join(file.name for file in self.files)

    def codes(self) -> Iterator[str]:
        return (code for unit in self.read() if isinstance(unit, dict) for code in unit)


class Memory:
    """Aligned text in any number of files.

    A fault may show only at the end of `units`, so keep nothing before the loop is over.
    """

    def __init__(self, paths: Paths, request: Request) -> None:
        self.request = request
        self.report = Report()
        self._parts, self._ignored = _parts(paths, request)

    def units(self, progress: Progress = silent) -> Iterator[Unit]:
        """Clean units under the request's codes, each with the source and at least one target."""
        return chain.from_iterable(self._batches(progress))

    def _batches(self, progress: Progress) -> Iterator[list[Unit]]:
        self.report = Report(ignored_files=list(self._ignored))
        total = sum(file.size for part in self._parts for file in part.files)
        done = 0
        for part in self._parts:
            progress("Reading", done / total)
            for batch in self._read(part):
                progress("Reading", (done + sum(file.bytes_read for file in part.files)) / total)
                yield batch
            done += sum(file.size for file in part.files)
        if not self.report.kept:
            raise self._nothing_usable()

    def _read(self, part: _Part) -> Iterator[list[Unit]]:
        raw_units = part.read()
        codes = StreamedCodes(self.request, part.name, part.codes)
        sample = _EvenSample()
        while raw := list(islice(raw_units, BATCH_UNITS)):
            units = [unit for unit in raw if isinstance(unit, dict)]
            if len(units) < len(raw):
                self.report.skipped.update(unit for unit in raw if isinstance(unit, Skip))
            spellings = Counter(chain.from_iterable(units))
            for spelling, count in spellings.items():
                self.report.languages[tidy_code(spelling)] += count
            kept = self._usable(units, codes.update(spellings))
            self._count(kept)
            sample.extend(kept)
            yield kept
        texts = {
            code: [unit[code] for unit in sample.units if code in unit] for code in self.request.languages
        }
        check_languages(texts, part.name)

    def _usable(self, units: list[Unit], codes: dict[str, str]) -> list[Unit]:
        source, translated = self.request.source, bool(self.request.targets)
        kept = []
        for raw in units:
            unit = {}
            for spelling, text in raw.items():
                if spelling in codes and (text := clean(text)):
                    unit[codes[spelling]] = text
            if reason := _reason_to_skip(unit, source, translated):
                self.report.skipped[reason] += 1
            else:
                kept.append(unit)
        return kept

    def _count(self, kept: list[Unit]) -> None:
        self.report.kept += len(kept)
        self.report.kept_by_language.update(chain.from_iterable(kept))
        self.report.samples += kept[: _SAMPLES_SHOWN - len(self.report.samples)]

    def _nothing_usable(self) -> InputError:
        name = self._parts[0].name if len(self._parts) == 1 else "The input"
        found, counts = self.report.languages, f"Units skipped: {self.report.reasons()}."
        if not self.report.skipped:
            return InputError(f"{name} has no usable text: there are no segments in it.")
        matched = match_codes(found, self.request, name).values()
        if found and (missing := [code for code in self.request.languages if code not in matched]):
            return InputError(f"{missing_languages(name, missing, found)} {counts}")
        return InputError(f"{name} has no usable text. {counts}")


def _reason_to_skip(unit: Unit, source: str, translated: bool) -> Skip | None:
    """Also drops from `unit` any target that merely copies the source."""
    text = unit.get(source)
    if text is None:
        return Skip.NO_SOURCE
    if translated and len(unit) == 1:
        return Skip.NO_TARGET
    copies = []
    for code, other in unit.items():
        if len(other) > limits.MAX_SEGMENT_CHARACTERS:
            return Skip.TOO_LONG
        if other == text and code != source:
            copies.append(code)
    for code in copies:
        del unit[code]
    return Skip.COPY if copies and len(unit) == 1 else None


class _EvenSample:
    """A bounded number of units from all over a stream whose length is not known."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        self._step = 1
        self._seen = 0

    def extend(self, units: list[Unit]) -> None:
        self.units += units[-self._seen % self._step :: self._step]
        self._seen += len(units)
        while len(self.units) > _UNITS_CHECKED:
            self.units = self.units[::2]
            self._step *= 2


def _parts(paths: Paths, request: Request) -> tuple[list[_Part], list[str]]:
    """What there is to read, and the names of the files that are left out."""
    files, ignored = recognise(paths)
    readers = {id(file): reader for file, reader in files}
    memories = [file for file, r in files if r.units or r.concepts or holds_table(file, r)]
    parts = [_Part([f], partial(_units, f, readers[id(f)], request)) for f in without_copies(memories)]
    plain = [file for file, reader in files if reader.tables and file not in memories]
    for group in group_by_name(plain, request, guess=not memories):
        parts.append(_Part(list(group.values()), partial(aligned_units, group)))
    used = {id(file) for part in parts for file in part.files}
    for file, reader in files:
        if id(file) not in used:
            if not parts or not (file.packed or file in memories):
                raise _not_a_memory(file, reader, request)
            ignored.append(file.name)
    return parts, ignored


def _not_a_memory(file: InputFile, reader: Reader, request: Request) -> InputError:
    if reader.paragraphs:
        next(reader.paragraphs(file, request.source), None)  # If it is scanned or damaged, say that first.
    return InputError(
        f"{file.name} is a document, not a translation memory or a table. "
        "Give documents as two sides, one for each language."
    )


def _units(file: InputFile, reader: Reader, request: Request) -> Iterator[Unit | Skip]:
    if reader.units:
        return reader.units(file, request)
    if reader.concepts:
        concepts = reader.concepts(file, request)
        return ({t.language: t.text for t in reversed(c.terms) if not t.forbidden} for c in concepts)
    return chain.from_iterable(table.units() for table in read_tables(file, reader, request))
