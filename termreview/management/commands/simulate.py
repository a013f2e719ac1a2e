from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.api import extract
from extraction.errors import InputError
from extraction.evaluation import read_gold
from extraction.formats import save_candidates
from extraction.learning.simulation import review_from_gold
from extraction.methods import DEFAULT_METHOD, methods
from extraction.progress import within
from termreview.management.base import FileCommand
from termreview.management.outputs import check_output


class Command(FileCommand):
    help = (
        "Answer the review queue from a gold list, and write each card's suggested pair in the order shown."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("inputs", nargs="+", type=Path, metavar="INPUT", help="a file, a folder or a ZIP")
        add("--source", required=True, metavar="CODE", help="the source language, such as fr")
        add("--target", default="", metavar="CODE", help="the target language; none for one language alone")
        add("--comparable", action="store_true", help="the two inputs are not translations")
        add("--method", default=DEFAULT_METHOD, choices=list(methods()))
        add("--gold", required=True, type=Path, help="the right terms or pairs, in any termbase format")
        add("--decisions", type=int, default=500, metavar="N", help="how many cards to answer (default: 500)")
        add("--output", required=True, type=Path, metavar="OUT", help="a TSV, CSV or XLSX file")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["decisions"] < 1:
            raise InputError("The number of decisions must be 1 or more.")
        check_output(options["output"], [*options["inputs"], options["gold"]])
        gold = read_gold(options["gold"], options["source"], options["target"])
        extraction = extract(
            *options["inputs"],
            source=options["source"],
            target=options["target"] or None,
            comparable=options["comparable"],
            method=options["method"],
            progress=within(self.progress, 0, 0.9),
        )
        self.progress("Reviewing", 0.9)
        shown = review_from_gold(extraction, gold, options["decisions"])
        save_candidates(shown, options["output"])
        self.end_progress()
        self.stdout.write(
            f"Accepted {shown['accepted'].sum():,} of {len(shown):,} suggestions. Wrote {options['output']}."
        )
