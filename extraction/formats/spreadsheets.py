"""Tables out, in which text stays text when a spreadsheet opens them."""

import codecs
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO

from extraction.errors import InputError
from extraction.formats.writer import without_controls

Cell = str | int | float
Rows = Iterable[Sequence[Cell]]

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_XLSX_ROWS = 1_048_576
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
)
_NOT_TEXT = rf"""(?: [=+\-@\t\r]
    | [$€£(]?[.,]?\d[\d\ .,:/-]*(?:e[+-]?\d+|[%$€£)]|[ap]m)?$
    | (?:true|false|\#n/a | {_MONTH}[ -]?\d+ | \d+[ -]?{_MONTH}(?:[ -]?\d+)?)$ )"""
# Text that only looks guarded is guarded too, so that it comes back with its own apostrophe.
_FORMULA = re.compile(rf"[=+\-@\t\r] | '+{_NOT_TEXT}", re.IGNORECASE | re.VERBOSE)
_FORMULA_OR_VALUE = re.compile(rf"'*{_NOT_TEXT}", re.IGNORECASE | re.VERBOSE)


def unguard(cell: str) -> str:
    """Take off the apostrophe that our own CSV and TSV put before a would-be formula, number or date."""
    return cell[1:] if cell.startswith("'") and _FORMULA_OR_VALUE.match(cell) else cell


def write_csv(rows: Rows, stream: IO[bytes]) -> None:
    """For Excel: with the BOM that it needs, and guarded against formulas, numbers and dates."""
    stream.write(codecs.BOM_UTF8)
    _write_delimited(rows, stream, _FORMULA_OR_VALUE, ",", "\r\n")


def write_tsv(rows: Rows, stream: IO[bytes]) -> None:
    """For programs: text is left as it is, unless a spreadsheet would run it."""
    _write_delimited(rows, stream, _FORMULA, "\t", "\n")


def write_xlsx(rows: Rows, stream: IO[bytes]) -> None:
    import xlsxwriter  # Slow to load, and seldom needed.

    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Terms")
        # The Text format keeps a cell from becoming a formula or date when someone edits it.
        text = workbook.add_format({"num_format": "@"})
        heading = workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            if number == _XLSX_ROWS:
                raise InputError(f"A worksheet holds at most {_XLSX_ROWS:,} rows. Choose CSV instead.")
            if number == 0:
                sheet.set_column(0, len(row) - 1, 28)
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(number, column, cell)
                elif cell:
                    sheet.write_string(number, column, without_controls(cell), text if number else heading)


def _write_delimited(
    rows: Rows, stream: IO[bytes], risky: re.Pattern[str], delimiter: str, line_end: str
) -> None:
    """Quotes as `csv.writer` does, in half the time that it takes over long cells."""

    def field(cell: Cell) -> str:
        if not isinstance(cell, str):
            return str(cell)
        text = cell if cell.isprintable() else without_controls(cell)
        if risky.match(text):
            text = "'" + text
        needs_quotes = delimiter in text or '"' in text or "\n" in text or "\r" in text
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    rows = iter(rows)
    while lines := [delimiter.join(map(field, row)) + line_end for row in islice(rows, 1000)]:
        stream.write("".join(lines).encode())
