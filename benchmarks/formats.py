"""Each reader on a large file, beside translate-toolkit, and each writer. Linux only."""

import argparse
import io
import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from extraction.formats import Memory, Request, read_documents, read_termbase, writers

REQUEST = Request("fr", ["en"])
TOOLKIT_FORMATS = {".tmx": "tmx", ".xliff": "xliff", ".po": "pypo", ".tbx": "tbx"}
DOCUMENT_SHARE = 20
"""A document has this many times fewer sentences than a memory."""

Job = Callable[[Path], int]
"""Reads a file, and counts what it held."""


def read_memory(path: Path) -> int:
    return sum(1 for _ in Memory([path], REQUEST).units())


def read_document(path: Path) -> int:
    return len(read_documents([path], REQUEST.source)[0].paragraphs)


def read_concepts(path: Path) -> int:
    return len(read_termbase([path], REQUEST))


def read_with_toolkit(path: Path) -> int:
    name = TOOLKIT_FORMATS[path.suffix]
    store = getattr(import_module(f"translate.storage.{name}"), f"{name.removeprefix('py')}file")
    return sum(bool(unit.source and unit.target) for unit in store.parsefile(str(path)).units)


def measure(job: Job, path: Path) -> tuple[float, float, int]:
    """Seconds, this process's peak megabytes, and the count."""
    started = time.perf_counter()
    count = job(path)
    seconds = time.perf_counter() - started
    return seconds, int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024, count


def measure_apart(job: Job, path: Path) -> tuple[float, float, int]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        return fresh_process.submit(measure, job, path).result()


def reading_row(job: Job, path: Path, content: bytes, rounds: int) -> str:
    """The readers take turns, and each one's fastest round counts."""
    path.write_bytes(content)
    has_peer = path.suffix in TOOLKIT_FORMATS and path.stem != "tbx3"
    jobs = [job, read_with_toolkit] if has_peer else [job]
    results = [[measure_apart(each, path) for each in jobs] for _ in range(rounds)]
    (seconds, peak, count), *peers = map(min, zip(*results, strict=True))
    ratio = "".join(f"{peer[0] / seconds:.1f} times as fast" for peer in peers)
    return f"| {path.name} | {len(content) / 1e6:.0f} | {count:,} | {seconds:.1f} | {peak:.0f} | {ratio} |"


def reading_rows(files: ModuleType, folder: Path, options: argparse.Namespace) -> Iterator[str]:
    pairs, concepts = files.sentence_pairs(options.units), files.glossary(options.concepts)
    yield "| Read | MB | Items | Seconds | Peak MB | Beside translate-toolkit |\n|---|---|---|---|---|---|"
    for extension, make in files.MEMORIES.items():
        yield reading_row(read_memory, folder / f"memory.{extension}", make(pairs), options.rounds)
    for extension, make in files.DOCUMENTS.items():
        content = make(pairs[::DOCUMENT_SHARE])
        yield reading_row(read_document, folder / f"document.{extension}", content, options.rounds)
    for name in (name for name, writer in writers().items() if not writer.bilingual):
        path = folder / f"{name}{writers()[name].extension}"
        yield reading_row(read_concepts, path, files.termbase(concepts, name), options.rounds)


def writing_rows(files: ModuleType, size: int) -> Iterator[str]:
    concepts = files.glossary(size)
    yield f"\n| {size:,} concepts written as | Seconds |\n|---|---|"
    for writer in writers().values():
        started = time.perf_counter()
        writer.write(concepts, REQUEST.languages, io.BytesIO())
        yield f"| {writer.name} | {time.perf_counter() - started:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=400_000)
    parser.add_argument("--concepts", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    files = import_module("benchmarks.files")  # Here, so that the measured processes do not load pandas.
    with TemporaryDirectory() as folder:
        for row in reading_rows(files, Path(folder), options):
            print(row, flush=True)
    print(*writing_rows(files, options.concepts), sep="\n")


if __name__ == "__main__":
    main()
