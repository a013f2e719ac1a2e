"""Excel workbooks."""

from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from extraction.errors import InputError
from extraction.formats.files import InputFile, open_package
from extraction.formats.reader import Reader, Row
from extraction.formats.request import Request

_WIDEST = 500


def tables(file: InputFile, request: Request) -> Iterator[Iterator[Row]]:
    open_package(file, "an Excel workbook").close()
    try:
        workbook = CalamineWorkbook.from_filelike(file.in_memory())
        for sheet in workbook.sheets_metadata:
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                yield _rows(workbook.get_sheet_by_name(sheet.name, load_merged_cells=False))
    except CalamineError as error:
        if "Cell limit" in str(error):
            raise InputError(
                f"A sheet of {file.name} spans more cells than the limit of 100 million. "
                "Look for a stray cell far from the table."
            ) from error
        raise file.damaged(f"it is not a complete Excel workbook ({error})") from error


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        yield number, [value if isinstance(value, str) else _as_shown(value) for value in values[:_WIDEST]]


def _as_shown(value: object) -> str:
    """Excel stores every number as a float, and shows a whole one without its point."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


READER = Reader("XLSX", (".xlsx", ".xlsm"), tables=tables)
