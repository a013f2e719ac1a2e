"""What the commands share."""

from functools import cached_property
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from extraction.errors import InputError

DJANGO_OPTIONS = {"--version", "--verbosity", "--settings", "--pythonpath", "--no-color", "--force-color"}


class PlainCommand(BaseCommand):
    """A command whose user's mistakes end in one sentence, not in a traceback."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = DJANGO_OPTIONS | {"--traceback"}

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(error) from error
        except OSError as error:
            cause = error.strerror or str(error)
            raise CommandError(f"{error.filename}: {cause}." if error.filename else cause) from error


class FileCommand(PlainCommand):
    """A command that reads and writes files, and needs no database."""

    stage = ""

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.quiet = options.get("verbosity") == 0
        try:
            return super().execute(*args, **options)
        finally:
            self.end_progress()

    @cached_property
    def bar(self) -> tqdm:
        layout = "{desc:<34.34} {percentage:3.0f}% {bar} {elapsed}"
        return tqdm(total=1.0, bar_format=layout, leave=False, miniters=0)

    def progress(self, stage: str, done: float) -> None:
        """Draw a bar on a terminal. In a log, write a line for each stage."""
        if self.quiet:
            return
        if self.stderr.isatty():
            self.bar.set_description_str(stage, refresh=stage != self.stage)
            self.bar.update(min(done, 1.0) - self.bar.n)
        elif stage != self.stage:
            self.stderr.write(f"{done:4.0%} {stage}", style_func=str)
        self.stage = stage

    def end_progress(self) -> None:
        """Take the bar off the terminal, before printing results."""
        if (bar := self.__dict__.pop("bar", None)) is not None:
            bar.close()
