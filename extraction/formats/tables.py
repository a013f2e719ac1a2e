"""Finds a table's header, or asks which column is which."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from statistics import median_high

from extraction.errors import InputError
from extraction.formats.codes import language_name, tidy_code
from extraction.formats.files import InputFile
from extraction.formats.headers import TEXT, Column, is_header, read_heading
from extraction.formats.reader import Reader, Row, Unit
from extraction.formats.request import Ambiguity, Choice, Question, Request
from extraction.formats.text import clean

HEAD_ROWS = 30
_PREVIEW_ROWS = 6
_NO_COLUMN = "none"


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    rows: Iterator[Row]
    """Below the header, none empty, and each at least as wide as `columns`."""

    header: list[str]

    def units(self) -> Iterator[Unit]:
        positions = {
            column.language: position
            for position, column in reversed(list(enumerate(self.columns)))
            if column.field == TEXT and column.language
        }
        in_order = sorted(positions.items(), key=lambda item: item[1])
        for _, cells in self.rows:
            yield {language: cells[position] for language, position in in_order}


def read_tables(
    file: InputFile, reader: Reader, request: Request, trust_roles: bool = False
) -> Iterator[Table]:
    """Every sheet whose header names the languages or, if none does, every sheet as wide as the first.

    "Source" and "target" name them well enough with `trust_roles`, or if nobody can be asked.
    """
    assert reader.tables
    trust_roles = trust_roles or not (request.interactive and request.targets)
    unnamed: list[tuple[list[Row], Iterator[Row]]] = []
    named = False
    for sheet in reader.tables(file, request):
        rows: Iterator[Row] = (row for row in sheet if "".join(row[1]).strip())
        head = list(islice(rows, HEAD_ROWS))
        if (position := find_header([cells for _, cells in head], request)) is not None:
            head = head[position:]
            header = head[0][1]
            columns = _columns_of(header, request)
            if all(not c.assumed or (trust_roles and (c.language or not request.targets)) for c in columns):
                named = True
                yield Table(columns, _body(chain(head[1:], rows), len(header), header), header)
                continue
        if head:
            unnamed.append((head, rows))
    if not named:
        unnamed.sort(key=lambda sheet: min(_width(sheet[0]), 2), reverse=True)  # A cover sheet goes last.
        for head, rows in unnamed:
            if _width(head) == _width(unnamed[0][0]):
                yield _without_header(head, rows, file, request)


def find_header(head: list[list[str]], request: Request) -> int | None:
    """The row that names the languages. Titles may stand above it, but rows of data may not."""
    usual_width = median_high([_filled(cells) for cells in head] or [0])
    below_data = False
    for position, cells in enumerate(head):
        columns = [read_heading(cell, request) for cell in cells]
        wanted = {c.language for c in columns if c.field == TEXT and c.language and request.wants(c.language)}
        is_title = _filled(cells) == 1 < usual_width
        if not is_title and is_header(columns, cells, request) and (not below_data or len(wanted) > 1):
            return position
        below_data = below_data or (_filled(cells) >= usual_width and (usual_width > 1 or position > 2))
    return None


def _columns_of(header: list[str], request: Request) -> list[Column]:
    columns = [read_heading(cell, request) for cell in header]
    # Beside a column headed "French", one headed "Source" says where the term was found.
    named = {column.language for column in columns if column.field == TEXT and not column.assumed}
    if len(named) > 1 or any(c.assumed and c.language in named for c in columns):
        return [Column() if column.assumed else column for column in columns]
    return columns


def _body(rows: Iterator[Row], width: int, header: list[str]) -> Iterator[Row]:
    for line, cells in rows:
        if cells != header:  # Exports that were joined end to end repeat it.
            yield line, cells if len(cells) >= width else cells + [""] * (width - len(cells))


def _without_header(head: list[Row], rest: Iterator[Row], file: InputFile, request: Request) -> Table:
    width = _width(head)
    while len(head) > 2 and _filled(head[0][1]) == 1 < _filled(head[-1][1]):
        head = head[1:]  # A title.
    rows = [[clean(cell)[:200] for cell in [*cells, *[""] * width][:width]] for _, cells in head]
    *positions, first_row = _settle_columns(rows, file, request)
    header = head[0][1] if first_row == "header" else []
    columns = [read_heading(cell, request) for cell in header[:width]]
    columns = [replace(c, field=None) if c.field == TEXT else c for c in columns]
    columns += [Column()] * (width - len(columns))
    if _has_comments(file, width):
        columns[2] = Column("note")
    for language, position in zip(request.languages, positions, strict=True):
        if position != _NO_COLUMN:
            columns[int(position) - 1] = Column(TEXT, tidy_code(language))
    return Table(columns, _body(chain(head[bool(header) :], rest), width, header), header)


def _settle_columns(rows: list[list[str]], file: InputFile, request: Request) -> list[str]:
    """The column of each language, counted from 1, and then what the first row holds."""
    width = len(rows[0])
    if width == 1 and request.targets:
        raise InputError(
            f"{file.name} has only one column. Put each language in a column of its own, "
            "separated by tabs, commas or semicolons."
        )
    if width == 1:
        return ["1", "data"]
    # A project's target languages are ticked in a list, so their order says nothing about the columns.
    in_order = not request.interactive or len(request.targets) < 2
    questions = _questions(rows, _evident_columns(rows, file, request) if in_order else None, request)
    message = (
        f"{file.name} has {width} columns, and its first row does not say which language is in which. "
        f"Head the columns with language codes ({', '.join(request.languages)})."
    )
    if file.packed:
        questions[0] = replace(questions[0], text=f"{file.name}: {questions[0].text}")
    answers = request.settle(Ambiguity(message, questions, rows[:_PREVIEW_ROWS]))
    chosen = [answer for answer in answers if answer != _NO_COLUMN]
    if len(set(chosen)) < len(chosen):
        raise Ambiguity("Each language needs a column of its own.", questions, rows[:_PREVIEW_ROWS])
    return answers


def _evident_columns(rows: list[list[str]], file: InputFile, request: Request) -> list[int] | None:
    """Those headed "source" and "target", or else those with words, if there is one for each language."""
    width, count = len(rows[0]), len(request.languages)
    headed = {column.language: n for n, column in enumerate(_columns_of(rows[0], request)) if column.assumed}
    if all(tidy_code(code) in headed for code in request.languages):
        return [headed[tidy_code(code)] for code in request.languages]
    if width == count or (count <= 2 and _has_comments(file, width)):
        return list(range(count))
    with_words = [n for n in range(width) if 2 * sum(_has_letters(row[n]) for row in rows) >= len(rows)]
    return with_words if len(with_words) == count else None


def _questions(rows: list[list[str]], evident: list[int] | None, request: Request) -> list[Question]:
    columns = tuple(
        Choice(str(n), f"Column {n}: {cell[:40]}".rstrip(": ")) for n, cell in enumerate(rows[0], 1)
    )
    questions = [
        Question(
            f"column:{language}",
            f"Which column is in {language_name(language)}?",
            (*columns, Choice(_NO_COLUMN, "None")) if n and len(request.targets) > 1 else columns,
            str(evident[n] + 1) if evident else None,
        )
        for n, language in enumerate(request.languages)
    ]
    headings = [read_heading(cell, request) for cell in rows[0]]
    headed = any(column.field == "id" for column in headings) or is_header(headings, rows[0], request)
    kinds = (Choice("data", "Text, like the other rows"), Choice("header", "Column headings"))
    return [
        *questions,
        Question("first-row", "What is in the first row?", kinds, "header" if headed else "data"),
    ]


def _has_comments(file: InputFile, width: int) -> bool:
    """OmegaT's glossaries have no header, and a comment in the third column."""
    return width == 3 and file.extension in (".txt", ".tab", ".utf8")


def _width(head: list[Row]) -> int:
    return max(position for _, cells in head for position, cell in enumerate(cells, 1) if cell.strip())


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
