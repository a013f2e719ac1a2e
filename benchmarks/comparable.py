"""Quality on comparable documents: the default method's figures, and the two tables of Liang and others.

python -m benchmarks.comparable KYOTO auto
python -m benchmarks.comparable KYOTO paper
"""

import resource
import time
from collections.abc import Iterator, Sequence

import pandas as pd

from benchmarks.comparable_sets import MEMORIES, Sets, parser_with_sets
from extraction.api import extract_corpus
from extraction.comparable.topics.model import TopicModel
from extraction.comparable.topics.vocabulary import VOCABULARIES, choose_terms
from extraction.corpus import sides_of
from extraction.evaluation import Gold, Scores, compare
from extraction.languages.analysis import analyse
from extraction.methods import topic
from extraction.terms.dictionary import describe
from extraction.terms.folding import Terms

STAGES = {400: (500, 1000), 100: (500,)}
"""For each K, the sweeps after which one chain is judged."""
PUBLISHED = {
    ("combined", 100, 500): (12, 1),
    ("modified-c-value", 100, 500): (12, 10),
    ("c-value", 100, 500): (None, 14),
    ("combined", 400, 500): (34, 9),
    ("modified-c-value", 400, 500): (37, 28),
    ("c-value", 400, 500): (None, 31),
    ("combined", 400, 1000): (50, 11),
    ("modified-c-value", 400, 1000): (33, 27),
    ("c-value", 400, 1000): (None, 36),
}
"""Precision on all pairs (table 1) and on multi-word pairs (table 2)."""
TARGETS = {"kyoto": "judged_1000 72", "wind-en-fr": "first 55"}


def default_method(sets: Sets, names: Sequence[str], every: int) -> Iterator[dict[str, object]]:
    for name in names:
        corpus, gold = sets.read(name, every if name == "kyoto" else 1)
        wall, cpu = time.perf_counter(), time.process_time()
        pairs = extract_corpus(corpus).candidates
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        scores = compare(pairs, gold).scores()
        yield {
            "set": name,
            "first": scores.first_translation,
            "judged_1000": scores.judged_precision,
            "multi-word judged_1000": _scores(
                pairs[pairs["target"].str.contains(" ")], gold
            ).judged_precision,
            "shortlist": int(pairs["shortlisted"].sum()),
            "shortlist judged": _shortlist_precision(pairs, gold),
            "target": TARGETS.get(name),
            "seconds": wall,
            "CPU seconds": cpu,
            "peak GiB so far": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20,
        }


def paper_tables(sets: Sets, vocabularies: Sequence[str], every: int) -> Iterator[dict[str, object]]:
    corpus, gold = sets.read("kyoto", every)
    pairs_of_sentences, _ = topic.paired_text(corpus)
    texts = [analyse(side.sentences, side.language) for side in sides_of(corpus)]
    for vocabulary in vocabularies:
        sides = [choose_terms(text, vocabulary, topic.LEAST_FREQUENCY) for text in texts]
        for topic_count, stages in STAGES.items():
            model = TopicModel(topic.bags_of(sides, pairs_of_sentences), topic_count)
            for done, sweeps in zip((0, *stages), stages, strict=False):
                model.sample(sweeps - done)
                pairs = _named(topic.rank_pairs(sides, model).query("shortlisted"), sides)
                published = PUBLISHED[vocabulary, topic_count, sweeps]
                yield {
                    "vocabulary": vocabulary,
                    "K": topic_count,
                    "sweeps": sweeps,
                    "shortlist": len(pairs),
                    "all pairs": _shortlist_precision(pairs, gold),
                    "published": published[0],
                    "multi-word": _shortlist_precision(pairs[pairs["multiword"]], gold),
                    "published multi-word": published[1],
                }


def _named(ranking: pd.DataFrame, sides: Sequence[Terms]) -> pd.DataFrame:
    pairs = ranking.assign(multiword=True)
    for name, terms in zip(("source", "target"), sides, strict=True):
        numbers = ranking[f"{name}_term"].to_numpy()
        pairs[name] = describe(terms, pd.unique(numbers))["form"].loc[numbers].to_numpy()
        pairs["multiword"] &= terms.examples.lengths[numbers] > 1
    return pairs


def _scores(pairs: pd.DataFrame, gold: Gold) -> Scores:
    return compare(pairs.reset_index(drop=True), gold).scores()


def _shortlist_precision(pairs: pd.DataFrame, gold: Gold) -> str:
    """Over all the shortlisted pairs whose source term the gold knows."""
    comparison = compare(pairs[pairs["shortlisted"]].reset_index(drop=True), gold)
    proposed = comparison.proposed
    right = proposed["right"][proposed["source_id"].isin(comparison.expected["source_id"])]
    return f"{right.sum()} of {len(right)}" + (f" ({right.mean():.0%})" if len(right) else "")


def main() -> None:
    parser = parser_with_sets(__doc__)
    parser.add_argument("table", choices=["auto", "paper"])
    parser.add_argument("--sets", nargs="+", default=["wind-en-fr", *MEMORIES, "kyoto"])
    parser.add_argument("--vocabularies", nargs="+", choices=VOCABULARIES, default=VOCABULARIES)
    parser.add_argument("--every", type=int, default=1, help="take only each nth Kyoto article")
    options = parser.parse_args()
    sets = Sets(options.data, options.kyoto)
    is_auto = options.table == "auto"
    for row in (
        default_method(sets, options.sets, options.every)
        if is_auto
        else paper_tables(sets, options.vocabularies, options.every)
    ):
        cells = {name: round(value, 1) if isinstance(value, float) else value for name, value in row.items()}
        print(
            " | ".join(f"{name}: {value}" for name, value in cells.items() if value is not None), flush=True
        )


if __name__ == "__main__":
    main()
