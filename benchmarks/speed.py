"""Speed of the commands, beside eflomal's in the same run. Linux only. Prints a Markdown table."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import KYOTO_SEGMENTS, data_parser, write_kyoto_memory
from benchmarks.quality import error_rate, links_file
from extraction.corpus import ParallelCorpus
from extraction.methods import method_named

TERMREVIEW = (sys.executable, "-m", "termreview")
PARALLEL_METHODS = ("auto", "texsis", "luiz", "statistical")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    gibibytes: float

    def row(self, work: str, remark: str = "") -> str:
        return f"| {work} | {self.seconds:.1f} | {self.cpu_seconds:.1f} | {self.gibibytes:.1f} | {remark} |"


def run(*command: object) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, process.args)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20)


def ours(command: str, path: Path, languages: str, output: Path, *options: str) -> Cost:
    source, target = languages.split("-")
    chosen = "--source", source, "--target", target, "--output", output, "--verbosity", 0
    return run(*TERMREVIEW, command, path, *chosen, *options)


def small(data: Path, folder: Path) -> Iterator[str]:
    yield run(*TERMREVIEW, "--help").row("`--help`")
    memory = data / "corruption-fr-en/corpus.tsv"
    for method in PARALLEL_METHODS:
        runs = [ours("extract", memory, "fr-en", folder / "out.tsv", "--method", method) for _ in range(2)]
        yield runs[-1].row(f"`extract --method {method}`, corruption-fr-en", "second run")


def against_eflomal(data: Path, folder: Path) -> Iterator[str]:
    pairs, forward, backward = links_file(data, "ja-en", folder), folder / "forward", folder / "backward"
    peer = run(Path(sys.executable).with_name("eflomal-align"), "-i", pairs, "-f", forward, "-r", backward)
    directions = zip(forward.read_text().splitlines(), backward.read_text().splitlines(), strict=True)
    agreed = [" ".join(set(one.split()) & set(other.split())) for one, other in directions]
    yield peer.row(
        "eflomal, 100,000 segments", f"error rate {error_rate(data, 'ja-en', agreed):.1f}, intersected"
    )

    aligning = ours("align", pairs, "ja-en", folder / "links")
    errors = error_rate(data, "ja-en", (folder / "links").read_text().splitlines())
    ratio = peer.cpu_seconds / aligning.cpu_seconds
    yield aligning.row("`align`, the same", f"error rate {errors:.1f}; {ratio:.1f} times as fast by CPU time")

    memory = write_kyoto_memory(data, KYOTO_SEGMENTS, folder / "memory.tsv")
    extracting = ours("extract", memory, "ja-en", folder / "out.tsv")
    yield extracting.row(
        "`extract`, the same", f"{extracting.cpu_seconds / peer.cpu_seconds:.2f} of eflomal's CPU time"
    )


def growth(data: Path, folder: Path) -> Iterator[str]:
    for segments in (40_000, 400_000):
        memory = write_kyoto_memory(data, segments, folder / "memory.tsv")
        yield ours("extract", memory, "ja-en", folder / "out.tsv").row(f"`extract`, {segments:,} segments")


def published(data: Path, folder: Path) -> Iterator[str]:
    memory = write_kyoto_memory(data, 20_000, folder / "memory.tsv")
    characters = len(memory.read_text(encoding="utf-8"))
    for name in PARALLEL_METHODS:
        method = method_named(name)
        announced = method.seconds(ParallelCorpus, characters, method.settle({}))
        cost = ours("extract", memory, "ja-en", folder / "out.tsv", "--method", name)
        yield cost.row(f"`extract --method {name}`, 20,000 segments", f"expected to take {announced:.0f} s")


def main() -> None:
    parts = {part.__name__: part for part in (small, against_eflomal, growth, published)}
    parser = data_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    options = parser.parse_args()
    print("| Work | Seconds | CPU seconds | GiB | |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for name in options.only:
            for row in parts[name](options.data, Path(folder)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
