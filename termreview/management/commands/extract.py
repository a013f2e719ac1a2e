from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from extraction.api import extract_corpus, read_corpus
from extraction.corpus import sides_of
from extraction.formats import save_candidates
from extraction.methods import DEFAULT_METHOD, method_named, methods
from extraction.progress import within
from termreview.management.base import FileCommand
from termreview.management.outputs import check_output

WORTH_A_WARNING = 60


class Command(FileCommand):
    help = "Extract ranked term pairs from a translation memory or from documents."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="a file, a folder or a ZIP")
        parser.add_argument("--source", required=True, metavar="CODE", help="the source language, such as fr")
        parser.add_argument(
            "--target", metavar="CODE", help="the target language; none for one language alone"
        )
        parser.add_argument("--comparable", action="store_true", help="the two inputs are not translations")
        parser.add_argument("--method", default=DEFAULT_METHOD, choices=list(methods()))
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"a method's setting: {_settings()}",
        )
        parser.add_argument(
            "--output", required=True, type=Path, metavar="OUT", help="a TSV, CSV or XLSX file"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        method = method_named(options["method"])
        if unassigned := [choice for choice in options["set"] if "=" not in choice]:
            raise CommandError(f"Write “--set {unassigned[0]}” as NAME=VALUE.")
        settings = method.settle(dict(choice.split("=", 1) for choice in options["set"]))
        check_output(options["output"], options["inputs"])

        languages = options["source"], options["target"]
        corpus = read_corpus(
            options["inputs"], *languages, options["comparable"], within(self.progress, 0, 0.05), self.tell
        )
        characters = sum(sum(map(len, side.sentences)) for side in sides_of(corpus))
        seconds = method.seconds(type(corpus), characters, settings)
        if seconds > WORTH_A_WARNING:
            self.tell(f"“{method.name}” will take about {seconds / 60:.0f} min on two cores.")
        extraction = extract_corpus(
            corpus, method=method.name, settings=settings, progress=within(self.progress, 0.05, 0.98)
        )
        table = extraction.table()
        if table.empty:
            raise CommandError("No terms were found. The text may be too short.")
        self.progress("Writing", 0.98)
        save_candidates(table, options["output"])
        self.tell(f"Evidence: {', '.join(extraction.evidence)}.")
        shortlisted = table["shortlisted"].sum()
        self.tell(f"Wrote {len(table):,} candidates to {options['output']}; {shortlisted:,} are shortlisted.")

    def tell(self, message: str) -> None:
        self.end_progress()
        self.stdout.write(message)


def _settings() -> str:
    return "; ".join(
        f"{method.name} has {', '.join(f'{setting.name}={setting.default}' for setting in method.settings)}"
        for method in methods().values()
        if method.settings
    )
