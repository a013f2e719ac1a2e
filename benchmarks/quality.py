"""The default method's quality on the public sets. Prints Markdown tables."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.data import KYOTO_SEGMENTS, MEMORIES, TERM_LISTS, data_parser, kyoto_segments, read_dataset
from benchmarks.fit import Lesson, fit_ranker, prepare
from extraction.alignment.words.pharaoh import align_file
from extraction.evaluation import Scores, compare, score_links
from extraction.languages import tokenise
from extraction.ranking.model import Ranker, shipped_ranker
from extraction.ranking.study import PairStudy
from extraction.ranking.verdict import rank_pairs, rank_terms

FIGURES = {
    "corruption-fr-en": ("f1", "first_translation"),
    "corruption-fr-nl": ("f1", "first_translation"),
    "gnome-fr-it": ("first_translation",),
    "kyoto": ("judged_precision",),
} | dict.fromkeys(TERM_LISTS, ("f1",))
LINKS = ("en-fr", "en-it", "en-nl", "ja-en")


def scores(lesson: Lesson, ranker: Ranker) -> Scores:
    study = lesson.study
    extraction = (
        rank_pairs(study, ranker, ()) if isinstance(study, PairStudy) else rank_terms(study, ranker, ())
    )
    return compare(extraction.candidates, lesson.dataset.gold).scores()


def term_rows(lessons: list[Lesson]) -> Iterator[tuple[str, str, float, float]]:
    """Each figure with weights fitted without the set's domain, and with the shipped weights."""
    for domain in dict.fromkeys(lesson.dataset.domain for lesson in lessons):
        unseen = fit_ranker([lesson for lesson in lessons if lesson.dataset.domain != domain])
        for lesson in lessons:
            if lesson.dataset.domain == domain:
                held_out, shipped = scores(lesson, unseen), scores(lesson, shipped_ranker())
                for figure in FIGURES[lesson.dataset.name]:
                    yield lesson.dataset.name, figure, getattr(held_out, figure), getattr(shipped, figure)


def links_file(data: Path, name: str, folder: Path, segments: int = KYOTO_SEGMENTS) -> Path:
    """The gold's sentences; for Japanese, followed by Kyoto text in the same lower-case, tokenised form."""
    lines = (data / f"links/{name}.txt").read_text(encoding="utf-8").splitlines()
    if name == "ja-en":
        texts = zip(*kyoto_segments(data, segments), strict=True)
        sides = [tokenise(side, code) for side, code in zip(texts, ("ja", "en"), strict=True)]
        lines += [
            " ||| ".join(" ".join(side.words(number)) for side in sides).lower() for number in range(segments)
        ]
    path = folder / f"{name}.txt"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def error_rate(data: Path, name: str, found: list[str]) -> float | None:
    gold = (data / f"links/{name}.gold").read_text(encoding="utf-8").splitlines()
    return score_links(found[: len(gold)], gold).error_rate


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    rows = list(term_rows([prepare(read_dataset(data, name)) for name in (*MEMORIES, *TERM_LISTS)]))
    lists = [row for row in rows if row[0] in TERM_LISTS]
    rows.append(("mean of acter-*", "f1", mean(row[2] for row in lists), mean(row[3] for row in lists)))
    print("| Set | Figure | Domain left out | Shipped weights |\n|---|---|---|---|")
    for name, figure, held_out, shipped in rows:
        print(f"| {name} | {figure} | {held_out:.1f} | {shipped:.1f} |")
    print("\n| Links | Alignment error rate |\n|---|---|")
    with TemporaryDirectory() as folder:
        for name in LINKS:
            found = align_file(links_file(data, name, Path(folder)), name[:2], name[3:])
            print(f"| {name} | {error_rate(data, name, found):.1f} |")


if __name__ == "__main__":
    main()
