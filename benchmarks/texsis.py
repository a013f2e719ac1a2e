"""The comparisons of the TExSIS paper, repeated on other data. Prints Markdown tables.

python -m benchmarks.texsis [--data FOLDER]
"""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from benchmarks.data import TERM_LISTS, Dataset, data_parser, read_dataset
from extraction.alignment.chunks import FLAVOURS, align_chunks, word_links
from extraction.alignment.ibm import align_both_ways
from extraction.api import extract_corpus
from extraction.corpus import ParallelCorpus, Side
from extraction.evaluation import Comparison, compare, score_links
from extraction.evaluation.breakdowns import by_frequency
from extraction.languages.analysis import analyse
from extraction.languages.chunking import Chunks, chunk
from extraction.languages.text import Text
from extraction.methods.texsis import METHOD, rank_pairs

PARALLEL = ("corruption-fr-en", "corruption-fr-nl")
LINKS = {"en-fr": "corruption-fr-en", "en-it": None, "en-nl": None}
"""Each set of gold links, and a corpus in the same languages that is added for training."""
FILTERS = ("freq-ratio", "c-value", "log-likelihood")
Cells = dict[str, dict[str, str]]
"""By column, then by row."""


def chunked(side: Side) -> Chunks:
    return chunk(analyse(side.sentences, side.language))


def cell(*figures: float | None) -> str:
    return " / ".join("–" if figure is None else f"{figure:.1f}" for figure in figures)


def precision_recall_f(comparison: Comparison, cutoff: int | None = None) -> str:
    scores = comparison.scores(cutoff)
    return cell(scores.precision, scores.recall, scores.f1)


def word_position(text: Text, token: int) -> int:
    """Gold links count the words between spaces, which our tokens may divide further."""
    return text.sentences[text.sentence_of[token]].count(" ", 0, text.starts[token])


def link_errors(data: Path, name: str) -> dict[str, str]:
    codes = name.split("-")
    lines = (data / "links" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    gold = (data / "links" / f"{name}.gold").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" ||| ") for line in lines]
    if extra := LINKS[name]:
        rows += (
            pd.read_csv(data / extra / "corpus.tsv", sep="\t", keep_default_na=False)[codes]
            .to_numpy()
            .tolist()
        )
    source, target = (
        chunked(Side(code, side)) for code, side in zip(codes, zip(*rows, strict=True), strict=True)
    )
    directions = align_both_ways(source.text, target.text)
    column = {}
    for flavour in FLAVOURS:
        found: list[list[tuple[int, int]]] = [[] for _ in rows]
        for i, j in word_links(source, target, directions, flavour).tolist():
            found[source.text.sentence_of[i]].append(
                (word_position(source.text, i), word_position(target.text, j))
            )
        scores = score_links(found[: len(gold)], gold)
        column[flavour] = cell(scores.precision, scores.recall, scores.error_rate)
    return column


def flavours_and_filters(dataset: Dataset) -> dict[str, str]:
    """The words are aligned once, for all the variants."""
    assert isinstance(dataset.corpus, ParallelCorpus)
    source, target = chunked(dataset.corpus.source), chunked(dataset.corpus.target)
    directions = align_both_ways(source.text, target.text)
    phrases = {flavour: align_chunks(source, target, directions, flavour) for flavour in FLAVOURS}

    def scored(flavour: str, settings: Mapping[str, bool]) -> str:
        found = rank_pairs(source, target, phrases[flavour], METHOD.settle(settings))
        return precision_recall_f(compare(found.candidates, dataset.gold))

    none = dict.fromkeys(FILTERS, False)
    return {
        **{f"{flavour}, all filters": scored(flavour, {}) for flavour in FLAVOURS},
        "chunk, no filter": scored("chunk", none),
        **{f"chunk, {name} alone": scored("chunk", none | {name: True}) for name in FILTERS},
    }


def show(title: str, cells: Cells) -> None:
    rows = [["", *cells], ["---"] * (len(cells) + 1), *pd.DataFrame(cells).reset_index().to_numpy().tolist()]
    print(f"\n{title}\n", *(f"| {' | '.join(row)} |" for row in rows), sep="\n", flush=True)


def compare_methods(datasets: Mapping[str, Dataset]) -> None:
    overall: Cells = {name: {} for name in datasets}
    recalls: Cells = {}
    for name, dataset in datasets.items():
        for method in ("texsis", "luiz", "statistical"):
            candidates = extract_corpus(dataset.corpus, method=method).candidates
            comparison = compare(candidates, dataset.gold)
            overall[name][f"{method}, shortlist"] = precision_recall_f(comparison)
            overall[name][f"{method}, first 1,000"] = precision_recall_f(comparison, 1000)
            if name in PARALLEL:
                bands = by_frequency(compare(candidates, dataset.gold, corpus=dataset.corpus))
                recalls[f"{method}, {name}"] = {band: cell(counts.recall) for band, counts in bands.items()}
    show("Methods: precision / recall / F", overall)
    if recalls:
        show("Recall by the number of segments that hold the pair", recalls)


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    show("Word links: precision / recall / error rate", {name: link_errors(data, name) for name in LINKS})
    parallel = {name: read_dataset(data, name) for name in PARALLEL}
    variants = {name: flavours_and_filters(dataset) for name, dataset in parallel.items()}
    show("Flavours and filters: precision / recall / F", variants)
    compare_methods(parallel)
    compare_methods({name: read_dataset(data, name) for name in TERM_LISTS})


if __name__ == "__main__":
    main()
