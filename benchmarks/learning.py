"""How many of the first cards are accepted, in the method's own order and when the queue learns.

    python -m benchmarks.learning FOLDER...

A folder holds corpus.tsv and gold.tsv, under a header of two language codes. "List" is the ranked list of
pairs as `extract` writes it; "cards" has one row for each source term, as the review shows them.
"""

import argparse
from pathlib import Path

import numpy as np

from extraction.api import extract
from extraction.evaluation import Gold, compare, read_gold
from extraction.learning.queue import Answers, Queue
from extraction.learning.simulation import in_gold, review_from_gold
from extraction.result import Extraction

CARDS = 500


def report(extraction: Extraction, gold: Gold) -> None:
    shown = review_from_gold(extraction, gold, CARDS)
    orders = {
        "fixed list": extraction.candidates,
        "fixed cards": extraction.candidates.drop_duplicates("source_key"),
        "learning": shown,
    }
    for name, order in orders.items():
        precision = compare(order, gold).scores().precision_at
        print(f"  {name:<14}p_at_100 {precision[100]:5.1f}   p_at_500 {precision[500]:5.1f}")
    estimate, truth = terms_left(extraction, gold, shown.index.to_numpy())
    print(f"  good terms left after {CARDS} cards: estimated {estimate:.0f}, really {truth}")


def terms_left(extraction: Extraction, gold: Gold, shown: np.ndarray) -> tuple[float, int]:
    candidates = extraction.candidates
    queue = Queue.of(candidates["score"], candidates["source_key"], extraction.features)
    good, judged = in_gold(candidates, gold), np.isin(queue.terms, queue.terms[shown])
    answers = Answers.none(len(good))
    answers.accepted[:], answers.rejected[:] = judged & good, judged & ~good
    return queue.forecast(answers).good_terms_left, len(set(queue.terms[good & ~judged]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    for folder in parser.parse_args().folders:
        source, target = (folder / "gold.tsv").read_text(encoding="utf-8").split()[:2]
        print(folder.name)
        extraction = extract(folder / "corpus.tsv", source=source, target=target)
        report(extraction, read_gold(folder / "gold.tsv", source, target))


if __name__ == "__main__":
    main()
