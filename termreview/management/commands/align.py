from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.alignment.words.pharaoh import align_file
from extraction.formats import replacing
from termreview.management.base import FileCommand
from termreview.management.outputs import check_output


class Command(FileCommand):
    help = "Align the words of tokenised “source ||| target” lines, and write zero-based i-j links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--source", required=True, metavar="CODE", help="the language before the bars")
        parser.add_argument("--target", required=True, metavar="CODE", help="the language after them")
        parser.add_argument("--output", required=True, type=Path, metavar="OUT", help="the file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        check_output(options["output"], [options["file"]])
        lines = align_file(options["file"], options["source"], options["target"], self.progress)
        with replacing(options["output"]) as stream:
            stream.writelines(f"{line}\n".encode() for line in lines)
        self.end_progress()
        self.stdout.write(f"Wrote the links of {len(lines):,} lines to {options['output']}.")
