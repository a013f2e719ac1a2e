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
_SNIFFED_CHARACTERS = 20_000


def tables(file: InputFile, request: Request) -> Iterator[Iterator[Row]]:
    lines = read_lines(file, request.languages)
    head = list(islice(lines, 200))
    delimiter, width = _layout(head, file, request)
    yield iter(_Records(chain(head, lines), delimiter, width, file))


def _layout(head: list[str], file: InputFile, request: Request) -> tuple[str, int | None]:
    """The delimiter that reveals a header or else splits most lines alike, and the header's width."""
    lines = [line[:_SNIFFED_CHARACTERS] for line in head if line.strip()]
    # A one-language list may well have a single column, with commas in its text.
    best, best_share = "\t", 0.0 if request.targets else 0.5
    for delimiter in _DELIMITERS if request.targets or file.extension == ".csv" else "\t;#":
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]
        position = find_header(rows[:HEAD_ROWS], request)
        if position is not None and len(rows[position]) > 1:
            return delimiter, len(rows[position])
        widths = Counter(len(row) if delimiter in ";," else 2 for row in rows if len(row) > 1)
        share = max(widths.values(), default=0) / max(len(rows), 1)
        if share > best_share:
            best, best_share = delimiter, share + 0.2  # A later delimiter has to be clearly better.
    return best, None


class _Records:
    """Splits lines into cells. `csv.reader` alone would lose the lines after a stray quotation mark."""

    def __init__(self, lines: Iterator[str], delimiter: str, width: int | None, file: InputFile) -> None:
        self._lines = enumerate(lines, 1)
        self._put_back: deque[tuple[int, str]] = deque()
        self._delimiter = delimiter
        self._width = width
        self._file = file

    def __iter__(self) -> Iterator[Row]:
        for number, line in self._remaining():
            cells = (self._quoted(number, line) if '"' in line else None) or line.rstrip("\n").split(
                self._delimiter
            )
            if not _is_comment(cells, number):
                self._check_width(cells, number)
                yield number, list(map(unguard, cells)) if "'" in line or '"' in line else cells

    def _remaining(self) -> Iterator[tuple[int, str]]:
        while following := self._put_back.popleft() if self._put_back else next(self._lines, None):
            yield following

    def _quoted(self, number: int, line: str) -> list[str] | None:
        """A record that may run over several lines, or None where its quotation marks are just text."""
        taken: list[tuple[int, str]] = []

        def continued() -> Iterator[str]:
            yield line
            for numbered in islice(self._remaining(), _LONGEST_RECORD_LINES):
                taken.append(numbered)
                yield numbered[1]

        is_csv = self._delimiter in ",;"
        try:
            cells = next(
                csv.reader(continued(), delimiter=self._delimiter, strict=True, skipinitialspace=is_csv)
            )
            swallows = any(self._delimiter in cell for cell in cells) and (
                taken or len(cells) < (self._width or 2)
            )
            if is_csv or not swallows:
                return cells
        except csv.Error as error:
            if is_csv and (taken or "end of data" in str(error)):
                raise self._file.damaged(
                    "a quotation mark opens a cell and is never closed", number
                ) from error
        self._put_back.extendleft(reversed(taken))
        return None

    def _check_width(self, cells: list[str], number: int) -> None:
        """Text with an unquoted comma would otherwise slip into the next language's column."""
        if self._width and self._delimiter != "\t" and "".join(cells[self._width :]).strip():
            cause = f"it has {len(cells)} cells under {self._width} headings"
            raise self._file.damaged(f"{cause}. Put text that has “{self._delimiter}” in quotes", number)


def _is_comment(cells: list[str], number: int) -> bool:
    """Such as OmegaT's line that declares the encoding, or Excel's that declares the delimiter."""
    return (len(cells) == 1 and cells[0].startswith("# ")) or (number == 1 and cells[0].startswith("sep="))


READER = Reader("CSV, TSV", (".csv", ".tsv", ".tab", ".utf8"), tables=tables)
