"""Sentence alignment, on a parallel corpus cut into documents whose sentences are then merged and dropped.

python -m benchmarks.sentences CORPUS.tsv…
"""

import argparse
from pathlib import Path
from random import Random

import pandas as pd

from extraction.alignment.sentences import find_beads
from extraction.corpus import Collection
from extraction.encoder import Encoder, load_encoder
from extraction.evaluation import Counts

Bead = tuple[int, ...]

SIZES = {"one short document": (40, 40), "ten documents": (600, 60), "one long document": (1800, 1800)}
"""The number of sentence pairs in all, and in each document."""
MERGED, DROPPED, SECTION_DROPPED = 0.1, 0.05, 0.002


def damaged(pairs: pd.DataFrame, document_size: int) -> tuple[Collection, Collection, set[Bead]]:
    """The two sides, and the beads that truly join them."""
    random = Random(0)
    sides: tuple[list[str], list[str]] = [], []
    bounds, beads = ([0], [0]), set()
    for first in range(0, len(pairs), document_size):
        rows = pairs.to_numpy()[first : first + document_size].tolist()
        while rows:
            luck, harmed = random.random(), random.randrange(2)
            taken = 25 if luck < SECTION_DROPPED else 2 if luck > 1 - MERGED else 1
            group, rows = [list(side) for side in zip(*rows[:taken], strict=True)], rows[taken:]
            group[harmed] = [] if luck < DROPPED else [" ".join(group[harmed])]
            bead: list[int] = []
            for side, sentences in zip(sides, group, strict=True):
                bead += [len(side), len(side) + len(sentences)]
                side += sentences
            if all(group):
                beads.add(tuple(bead))
        for side, ends in zip(sides, bounds, strict=True):
            ends.append(len(side))
    source, target = (
        Collection(code, side, [""] * (len(ends) - 1), ends)
        for code, side, ends in zip(pairs.columns, sides, bounds, strict=True)
    )
    return source, target, beads


def exact_f1(pairs: pd.DataFrame, total: int, document_size: int, encoder: Encoder | None) -> float | None:
    """Up to ten stretches of `total` pairs are each aligned on their own."""
    right = proposed = expected = 0
    for first in range(0, max(len(pairs) - total, 1), max(total, len(pairs) // 10))[: max(1, 600 // total)]:
        source, target, truth = damaged(pairs[first : first + total], document_size)
        found = set(map(tuple, find_beads(source, target, encoder).tolist()))
        right, proposed, expected = right + len(found & truth), proposed + len(found), expected + len(truth)
    return Counts(right, proposed, expected).f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    encoders = {"without encoder": None} | ({"with encoder": found} if (found := load_encoder()) else {})
    table = {}
    for path in parser.parse_args().corpora:
        pairs = pd.read_csv(path, sep="\t", nrows=2000, usecols=[0, 1], dtype=str, keep_default_na=False)
        for name, encoder in encoders.items():
            row = {size: exact_f1(pairs, *counts, encoder) for size, counts in SIZES.items()}
            table["-".join(pairs.columns), name] = row
    print(pd.DataFrame(table).T.round(1).to_string())


if __name__ == "__main__":
    main()
