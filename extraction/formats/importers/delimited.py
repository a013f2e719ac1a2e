"""CSV and TSV, and the `#`-separated lines of TExSIS's gold lists."""

import csv
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice

from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile
from extraction.formats.reader import Reader, Row
from extraction.formats.request import Request
from extraction.formats.spreadsheets import unguard
from extraction.formats.tables import HEAD_ROWS, find_header

_DELIMITERS = "\t;,|#"
_LONGEST_RECORD_LINES = 1000

Lines = Iterator[tuple[int, str]]


def tables(file: InputFile, request: Request) -> Iterator[Iterator[Row]]:
    lines = read_lines(file, request.languages)
    head = list(islice(lines, 200))
    delimiter, width = _layout(head, file, request)
    yield _rows(enumerate(chain(head, lines), 1), delimiter, width, file)


def _layout(head: list[str], file: InputFile, request: Request) -> tuple[str, int | None]:
    """The delimiter that reveals a header or else splits most lines alike, and the header's width."""
    lines = [line[:20_000] for line in head if line.strip()]
    best, best_share = "\t", 0.0
    for delimiter in _DELIMITERS:
        rows = (
            list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)) if delimiter != "\t" else []
        )
        rows = rows or [[cell.strip('"\n') for cell in line.split(delimiter)] for line in lines]
        position = find_header(rows[:HEAD_ROWS], request)
        if position is not None and len(rows[position]) > 1:
            return delimiter, len(rows[position])
        widths = Counter(len(row) if delimiter in ";," else 2 for row in rows if len(row) > 1)
        share = max(widths.values(), default=0) / max(len(rows), 1)
        if share > max(0.5, best_share + 0.2) and (delimiter != "," or _may_use_commas(file, request)):
            best, best_share = delimiter, share
    return best, None


def _may_use_commas(file: InputFile, request: Request) -> bool:
    """In a one-language list, commas are more likely to be part of the text."""
    return bool(request.targets) or file.extension == ".csv"


def _rows(lines: Lines, delimiter: str, width: int | None, file: InputFile) -> Iterator[Row]:
    put_back: deque[tuple[int, str]] = deque()

    def pending() -> Lines:
        while following := put_back.popleft() if put_back else next(lines, None):
            yield following

    for number, line in pending():
        if '"' in line:
            cells = _quoted(number, line, pending(), put_back, delimiter, file)
        else:
            cells = line.rstrip("\n").split(delimiter)
        if _is_comment(cells, number, delimiter):
            continue
        if width and len(cells) > width and delimiter != "\t" and "".join(cells[width:]).strip():
            cause = (
                f"it has {len(cells)} cells under {width} headings. Put text that has “{delimiter}” in quotes"
            )
            raise file.damaged(cause, number)
        yield number, list(map(unguard, cells)) if "'" in line or '"' in line else cells


def _is_comment(cells: list[str], number: int, delimiter: str) -> bool:
    """Such as OmegaT's line that declares the encoding, or Excel's that declares the delimiter."""
    first = cells[0] if cells else ""
    return (len(cells) == 1 and first.startswith("# ")) or (number == 1 and first.startswith("sep="))


def _quoted(
    number: int,
    line: str,
    following: Lines,
    put_back: deque[tuple[int, str]],
    delimiter: str,
    file: InputFile,
) -> list[str]:
    """Read a record that may run over several lines. Many programs write TSV in which quotes are just text."""
    taken: list[tuple[int, str]] = []

    def continued() -> Iterator[str]:
        yield line
        for numbered in islice(following, _LONGEST_RECORD_LINES):
            taken.append(numbered)
            yield numbered[1]

    try:
        cells = next(
            csv.reader(continued(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
        )
        if delimiter != "\t" or not any("\t" in cell for cell in cells):
            return cells
    except csv.Error as error:
        if delimiter in ",;" and taken or (delimiter in ",;" and "end of data" in str(error)):
            raise file.damaged("a quotation mark opens a cell and is never closed", number) from error
    put_back.extendleft(reversed(taken))
    return line.rstrip("\n").split(delimiter)


READER = Reader("CSV, TSV", (".csv", ".tsv", ".tab", ".utf8"), tables=tables)
