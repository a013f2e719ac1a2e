from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from termreview.management.base import PlainCommand
from termreview.server.restore import restore


class Command(PlainCommand):
    help = "Bring back everything in an archive that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard the present accounts and projects"
        )

    def handle(self, *args: Any, archive: Path, replace: bool, **options: Any) -> None:
        restore(archive, replace=replace)
        self.stdout.write(f"Restored {archive}.")
