"""The comparable collections, with gold lists, that the benchmarks run on."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import data_parser
from extraction.corpus import Collection, ComparableCorpus, Document, ParallelCorpus
from extraction.evaluation import Gold, read_gold
from extraction.inputs import read_collection, read_corpus

MEMORIES = ("gnome-fr-it", "corruption-fr-en", "corruption-fr-nl")
PASSAGE = 10


@dataclass(frozen=True)
class Sets:
    data: Path
    kyoto: Path
    """A folder with `ja` and `en`, as `kyoto.py comparable 4090` writes it."""

    def read(self, name: str, every: int = 1) -> tuple[ComparableCorpus, Gold]:
        """`kyoto`, `wind-en-fr` or one of the memories; `every` takes only each nth document."""
        source, target = ("ja", "en") if name == "kyoto" else name.split("-")[-2:]
        gold = read_gold(self.data / name / "gold.tsv", source, target)
        if name in MEMORIES:
            memory = read_corpus([self.data / name / "corpus.tsv"], source, target)
            assert isinstance(memory, ParallelCorpus)
            return _dealt_out(memory), gold
        folder = self.kyoto if name == "kyoto" else self.data / name
        sides = (
            read_collection(sorted((folder / code).iterdir())[::every], code) for code in (source, target)
        )
        return ComparableCorpus(*sides), gold


def parser_with_sets(description: str | None) -> argparse.ArgumentParser:
    parser = data_parser(description)
    parser.add_argument("kyoto", type=Path, help="the comparable form of the Kyoto articles")
    return parser


def _dealt_out(memory: ParallelCorpus) -> ComparableCorpus:
    """Give the languages alternate passages of a memory, so that no sentence meets its translation."""
    sides = []
    for turn, side in enumerate((memory.source, memory.target)):
        sentences = [text for number, text in enumerate(side.sentences) if number // PASSAGE % 2 == turn]
        sides.append(Collection.of(side.language, [Document(f"half {turn}", sentences)]))
    return ComparableCorpus(*sides)
