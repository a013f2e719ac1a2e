"""Reading a large TMX against translate-toolkit, and exporting a large glossary.

python -m benchmarks.formats [--units 400000] [--concepts 50000]
"""

import argparse
import io
import multiprocessing
import random
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from extraction.formats import Concept, Memory, Request, Status, Term, convert, writers

REQUEST = Request("fr", ["en"])
WORDS = {
    "fr": "le la de du avant après vérifiez l'état frein ceinture sécurité moteur à dans niveau témoin et",
    "en": "the of a before after check condition brake belt safety engine to in level light and",
}
SHARE_WITH_CODES = 0.1
ROUNDS = 3
"""The readers take turns, and each one's fastest round counts."""


def phrase(language: str, length: int, generator: random.Random) -> str:
    return " ".join(generator.choices(WORDS[language].split(), k=length))


def write_memory(path: Path, units: int) -> None:
    generator = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header srclang="fr"/><body>\n'
        )
        for number in range(units):
            coded = generator.random() < SHARE_WITH_CODES
            mark = f'<bpt i="1">&lt;b&gt;</bpt>{number}<ept i="1">&lt;/b&gt;</ept>' if coded else number
            file.write(f'<tu tuid="{number}">\n')
            for language in WORDS:
                text = phrase(language, generator.randint(4, 20), generator)
                file.write(f'  <tuv xml:lang="{language}"><seg>{text} {mark}.</seg></tuv>\n')
            file.write("</tu>\n")
        file.write("</body></tmx>\n")


def read_with_toolkit(path: Path) -> None:
    from translate.storage.tmx import tmxfile  # Only its own process should pay for it.

    for unit in tmxfile.parsefile(str(path)).units:
        _ = unit.source, unit.target


def read_with_termreview(path: Path) -> None:
    for _ in Memory([path], REQUEST).units():
        pass


def convert_to_tsv(path: Path) -> None:
    convert([path], REQUEST, path.with_suffix(".tsv"))


def measure(job: Callable[[Path], None], path: Path) -> tuple[float, float, float]:
    """Seconds on the clock, CPU seconds and peak megabytes (on Linux) of this process."""
    started, cpu_started = time.perf_counter(), time.process_time()
    job(path)
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return seconds, cpu_seconds, int(peak[1]) / 1024 if peak else float("nan")


def measure_apart(job: Callable[[Path], None], path: Path) -> tuple[float, float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        return fresh_process.submit(measure, job, path).result()


def compare_readers(units: int) -> None:
    jobs = {
        "translate-toolkit": read_with_toolkit,
        "termreview": read_with_termreview,
        "termreview, converting to TSV": convert_to_tsv,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.tmx")
        write_memory(path, units)
        print(f"| {units:,} units, {path.stat().st_size / 1e6:.0f} MB | Seconds | CPU | Speed | Peak MB |")
        print("|---|---|---|---|---|")
        rounds = [[measure_apart(job, path) for job in jobs.values()] for _ in range(ROUNDS)]
    best = [min(results) for results in zip(*rounds, strict=True)]
    for name, (seconds, cpu_seconds, peak) in zip(jobs, best, strict=True):
        print(f"| {name} | {seconds:.2f} | {cpu_seconds:.2f} | {best[0][0] / seconds:.1f}× | {peak:.0f} |")


def make_glossary(size: int) -> list[Concept]:
    generator = random.Random(0)

    def term(language: str, number: int) -> Term:
        text = f"{phrase(language, 3, generator)} {number}"
        return Term(language, text, Status.PREFERRED, "noun", context=phrase(language, 14, generator))

    return [
        Concept(f"c{n}", (term("fr", n), term("en", n)), phrase("en", 12, generator)) for n in range(size)
    ]


def time_writers(size: int) -> None:
    glossary = make_glossary(size)
    print(f"\n| {size:,} concepts as | Seconds | CPU |\n|---|---|---|")
    for writer in writers().values():
        started, cpu_started = time.perf_counter(), time.process_time()
        writer.write(glossary, REQUEST.languages, io.BytesIO())
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        print(f"| {writer.name} | {seconds:.2f} | {cpu_seconds:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=400_000)
    parser.add_argument("--concepts", type=int, default=50_000)
    arguments = parser.parse_args()
    compare_readers(arguments.units)
    time_writers(arguments.concepts)


if __name__ == "__main__":
    main()
