import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat

from termreview.management.base import PlainCommand
from termreview.server.backup import back_up


class Command(PlainCommand):
    help = "Write every account, project, text and decision to one archive. The app can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path, help="the ZIP file to write")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        usual = os.umask(0o077)  # It holds client text and password hashes.
        try:
            back_up(archive)
        finally:
            os.umask(usual)
        self.stdout.write(f"Wrote {archive} ({filesizeformat(archive.stat().st_size)}).")
