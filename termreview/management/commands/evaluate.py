import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.errors import InputError
from extraction.evaluation import Matching, compare, read_gold
from extraction.evaluation.report import describe, flattened, in_words, report
from extraction.formats import Request, read_candidates
from extraction.inputs import read_corpus
from extraction.progress import silent, within
from termreview import __version__
from termreview.management.base import FileCommand

COUNTS = ("precision", "recall", "f1", "right", "proposed", "expected")


class Command(FileCommand):
    help = "Score a ranked list of candidates against a gold list. Figures are in percent."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("result", type=Path, help="the output of extract, or another tool's list, best first")
        add("--gold", type=Path, required=True, help="the right terms or pairs, in any termbase format")
        add("--source", required=True, help="the source language's code")
        add(
            "--target",
            default="",
            help="the target language's code; without it, source terms alone are scored",
        )
        add(
            "--partial",
            action="store_true",
            help="the gold lists only some terms, so none is counted as wrong",
        )
        add(
            "--matching",
            choices=[matching.value for matching in Matching],
            default=Matching.TOLERANT.value,
            help="tolerant (the default) forgives case and inflection; loose also guesses at unknown words",
        )
        add("--cutoff", type=int, metavar="N", help="score the first N candidates instead of the shortlist")
        add(
            "--corpus",
            nargs="+",
            type=Path,
            metavar="INPUT",
            help="the texts; sets aside gold that they lack, and adds figures by frequency",
        )
        add("--comparable", action="store_true", help="the texts are not translations")
        add("--json", action="store_true", help="print JSON")

    def handle(self, *args: object, **options: Any) -> None:
        source, target, cutoff = options["source"], options["target"], options["cutoff"]
        if cutoff is not None and cutoff < 1:
            raise InputError("The cut-off must be 1 or more.")
        candidates = read_candidates(options["result"], Request(source, [target] if target else []))
        gold = replace(read_gold(options["gold"], source, target), exhaustive=not options["partial"])
        corpus = None
        if paths := options["corpus"]:
            corpus = read_corpus(
                paths, source, target or None, options["comparable"], within(self.progress, 0, 0.3)
            )
        progress = within(self.progress, 0.3, 1) if paths else silent
        comparison = compare(
            candidates, gold, matching=Matching(options["matching"]), corpus=corpus, progress=progress
        )
        named = {"list": options["result"].name, "gold": {"name": options["gold"].name, **describe(gold)}}
        figures = report(comparison, cutoff, **named, version=__version__)
        self.end_progress()
        if options["json"]:
            self.stdout.write(json.dumps(figures, indent=2))
        else:
            self.stdout.write("\n".join(as_text(figures)))


def as_text(figures: Mapping[str, Any]) -> Iterator[str]:
    """A table of everything that has a precision and a recall, and then the other figures, one to a line."""
    cells: dict[str, list[object]] = {"": list(map(in_words, COUNTS))}
    others = {}
    for name, value in flattened(figures):
        row, _, column = name.rpartition(".")
        if column in COUNTS:
            cells.setdefault(row or "overall", []).append(value)
        else:
            others[name] = value
    for name, values in cells.items():
        yield f"{in_words(name):<24}" + "".join(f"{_shown(value):>11}" for value in values)
    yield ""
    yield from (f"{in_words(name):<30}{_shown(value)}" for name, value in others.items())


def _shown(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)
