"""Checking where a command will write, before it spends minutes on the work."""

from collections.abc import Iterable
from pathlib import Path

from extraction.errors import InputError


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file to write.")
    if not output.resolve().parent.is_dir():
        raise InputError(f"There is no folder {output.parent} to write {output.name} in.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is an input. Write the output to another file.")
