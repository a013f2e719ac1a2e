"""How many of the first cards are accepted, in the method's own order and when the queue learns.

    python -m benchmarks.learning [--data FOLDER] [SET...]

"List" is the ranked list of pairs as `extract` writes it. "Cards" has one row for each source term, as
the review shows them.
"""

import numpy as np

from benchmarks.data import data_parser, read_dataset
from extraction.api import extract_corpus
from extraction.evaluation import Gold, compare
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
    parser = data_parser(__doc__)
    parser.add_argument("sets", nargs="*", default=["corruption-fr-en", "corruption-fr-nl"], metavar="SET")
    options = parser.parse_args()
    for name in options.sets:
        print(name)
        dataset = read_dataset(options.data, name)
        report(extract_corpus(dataset.corpus), dataset.gold)


if __name__ == "__main__":
    main()
