"""The public sets with gold annotations that the benchmarks run on."""

import argparse
import csv
import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from extraction.api import read_corpus
from extraction.corpus import Corpus, ParallelCorpus, Side
from extraction.evaluation import Gold, read_gold
from extraction.formats import clean

MEMORIES = ("corruption-fr-en", "corruption-fr-nl", "gnome-fr-it", "kyoto")
TERM_LISTS = tuple(f"acter-{domain}-{code}" for domain in ("equi", "wind") for code in ("en", "fr", "nl"))
KYOTO_SEGMENTS = 100_000


@dataclass(frozen=True)
class Dataset:
    name: str
    corpus: Corpus
    gold: Gold

    @property
    def domain(self) -> str:
        return self.name.removeprefix("acter-").partition("-")[0]

    @property
    def is_exhaustive(self) -> bool:
        return self.domain not in ("gnome", "kyoto")


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the folder of the sets")
    return parser


def read_dataset(data: Path, name: str) -> Dataset:
    folder = data / name
    if name == "kyoto":
        sides = zip(("ja", "en"), zip(*kyoto_segments(data, KYOTO_SEGMENTS), strict=True), strict=True)
        memory = ParallelCorpus(*(Side(code, list(map(clean, texts))) for code, texts in sides))
        return Dataset(name, memory, read_gold(folder / "gold.tsv", "ja", "en"))
    if name in TERM_LISTS:
        return Dataset(
            name, read_corpus([folder / "texts"], name[-2:]), read_gold(folder / "gold.tsv", name[-2:])
        )
    source, target = name.split("-")[-2:]
    corpus = read_corpus([folder / "corpus.tsv"], source, target)
    return Dataset(name, corpus, read_gold(folder / "gold.tsv", source, target))


def kyoto_segments(data: Path, count: int) -> Iterator[list[str]]:
    """The first Japanese and English sentence pairs of the Kyoto articles."""
    with gzip.open(data / "kyoto/articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from islice((pair for line in lines for pair in json.loads(line)["sentences"]), count)


def write_kyoto_memory(data: Path, count: int, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([("ja", "en"), *kyoto_segments(data, count)])
    return path
