"""Excel workbooks."""

import datetime
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from extraction.formats.files import ZIP_FAULTS, InputFile, open_package
from extraction.formats.reader import Reader, Row
from extraction.formats.request import Request

_FAULTS = (KeyError, IndexError, ValueError, TypeError, SyntaxError, OSError, *ZIP_FAULTS)
_WIDEST = 500


def tables(file: InputFile, request: Request) -> Iterator[Iterator[Row]]:
    import openpyxl  # Slow to load.

    open_package(file, "an Excel workbook").close()
    with _reading(file), warnings.catch_warnings(action="ignore"):  # It warns of styles that it lacks.
        workbook = openpyxl.load_workbook(file.in_memory(), read_only=True, data_only=True, keep_links=False)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield _rows(sheet, file)


def _rows(sheet: Any, file: InputFile) -> Iterator[Row]:
    sheet.reset_dimensions()  # The size that a file declares may be wrong either way.
    with _reading(file):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, [_text(value) for value in values[:_WIDEST]]


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        return unescape(value) if "_x" in value else value
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


@contextmanager
def _reading(file: InputFile) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise file.damaged(f"it is not a complete Excel workbook ({error})") from error


READER = Reader("XLSX", (".xlsx", ".xlsm"), tables=tables)
