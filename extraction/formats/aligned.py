"""Plain text files that translate each other line by line, such as `manual.fr` and `manual.en`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from extraction.errors import InputError
from extraction.formats.codes import base_language, code_for, language_name, tidy_code
from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile, Paths
from extraction.formats.reader import Unit
from extraction.formats.registry import recognise
from extraction.formats.request import Ambiguity, Choice, Question, Request

Group = dict[str, InputFile]
"""The file for each language."""

_NAME_PART = re.compile(r"[^\W_]+(?:[-_][A-Z]{2}(?![^\W_]))?")


def line_aligned(paths: Paths, request: Request) -> bool:
    """Whether all files are plain text and pair up, with the same number of lines in each pair."""
    files, _ = recognise(paths)
    if not all(reader.tables and reader.paragraphs for _, reader in files):
        return False
    assuming = Request(request.source, request.targets, request.answers)
    groups = group_by_name([file for file, _ in files], assuming, guess=True)
    return sum(map(len, groups)) == len(files) and all(
        len({_count_lines(file, code) for code, file in group.items()}) == 1 for group in groups
    )


def group_by_name(files: list[InputFile], request: Request, guess: bool) -> list[Group]:
    """Files whose names differ only in the language or, with `guess`, the only two there are."""
    by_stem: dict[str, Group] = defaultdict(dict)
    for file in files:
        if marked := _language_mark(file.name, request):
            stem, language = marked
            by_stem[stem][language] = file
    groups = [group for group in by_stem.values() if len(group) > 1]
    if groups or not guess or len(files) != 2 or len(request.targets) != 1:
        return groups
    marked_files = {language: file for group in by_stem.values() for language, file in group.items()}
    return [marked_files if len(marked_files) == 2 else _in_given_order(files, request)]


def aligned_units(group: Group) -> Iterator[Unit]:
    for lines in zip_longest(*(read_lines(file, [code]) for code, file in group.items())):
        if not any(line and line.strip() for line in lines):
            continue
        if None in lines:
            counts = [f"{file.name} has {_count_lines(file, code):,}" for code, file in group.items()]
            raise InputError(f"Line-aligned files need the same number of lines, but {' and '.join(counts)}.")
        yield dict(zip(group, lines, strict=True))


def _language_mark(name: str, request: Request) -> tuple[str, str] | None:
    """The name without its last mention of a wanted language, and that language."""
    for part in reversed(list(_NAME_PART.finditer(name))):
        code = code_for(part[0])
        if code and request.wants(code):
            stem = name[: part.start()] + name[part.end() :]
            exact = code in map(tidy_code, request.languages)
            return stem.casefold(), code if exact or "-" in code else base_language(code)
    return None


def _in_given_order(files: list[InputFile], request: Request) -> Group:
    choices = tuple(Choice(str(position), file.name) for position, file in enumerate(files))
    question = Question("source-file", f"Which file is in {language_name(request.source)}?", choices, "0")
    (answer,) = request.settle(Ambiguity(question.text, [question]))
    return dict(zip(request.languages, files if answer == "0" else files[::-1], strict=True))


def _count_lines(file: InputFile, language: str) -> int:
    """Empty lines at the end do not count."""
    return max((n for n, line in enumerate(read_lines(file, [language]), 1) if line.strip()), default=0)
