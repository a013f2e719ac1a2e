from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.formats import Request, convert, writers
from termreview.management.base import FileCommand
from termreview.management.outputs import check_output


class Command(FileCommand):
    help = "Convert a translation memory or a termbase to another format."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, a folder or a ZIP")
        parser.add_argument("--source", required=True, metavar="CODE", help="the source language, such as fr")
        parser.add_argument(
            "--target",
            action="append",
            default=[],
            metavar="CODE",
            help="a target language; repeat for several",
        )
        parser.add_argument(
            "--format", choices=list(writers()), help="by default, what the output's name implies"
        )
        parser.add_argument("--output", required=True, type=Path, metavar="OUT", help="the file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path = options["output"]
        check_output(output, options["files"])
        request = Request(options["source"], options["target"])
        messages = convert(options["files"], request, output, options["format"], self.progress)
        self.end_progress()
        self.stdout.write("\n".join([*messages, f"Wrote {output}."]))
