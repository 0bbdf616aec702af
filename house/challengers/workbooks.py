"""The sheets of an xlsx file, as rows of text."""

import warnings
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from engine.errors import InputError
from engine.ranges.grid import Rows, cell_name
from engine.ranges.sheets import MOST_COLUMNS

MOST_UNZIPPED_MB, MOST_SHEETS, MOST_ROWS = 10, 60, 1000


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Hidden sheets are left out."""
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MOST_UNZIPPED_MB << 20:
            raise InputError(f"It unpacks to more than the limit of {MOST_UNZIPPED_MB} MB.")
        values, formulas = _sheets(data, computed=True), _sheets(data, computed=False)
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do.
        raise InputError("It is not a workbook that can be read. Save it as .xlsx or as CSV.") from None
    for name, rows in formulas.items():
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                result = values[name][row][column]
                if cell.data_type == "f" and result.value is None and result.data_type == "n":
                    where = f"Cell {cell_name(row, column)} of {name!r}"
                    raise InputError(f"{where} is a formula with no result. Open the file and save it again.")
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in values.items()}


def _sheets(data: bytes, computed: bool) -> dict[str, list[tuple[Any, ...]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
        book = load_workbook(BytesIO(data), read_only=True, data_only=computed)
        if len(book.worksheets) > MOST_SHEETS:
            raise InputError(f"It has more than the limit of {MOST_SHEETS} sheets.")
        return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _rows(sheet: Any) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs write them wrongly.
    rows = []
    for number, row in enumerate(sheet.iter_rows(min_row=1, min_col=1)):
        beyond = row if number >= MOST_ROWS else row[MOST_COLUMNS:]
        if number >= 10 * MOST_ROWS or any(cell.value is not None for cell in beyond):
            raise InputError(f"{sheet.title!r} reaches past the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns.")
        rows.append(row[:MOST_COLUMNS])
    return rows[:MOST_ROWS]


def _text(cell: Any) -> str:
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool) and "%" in cell.number_format:
        return f"{100 * cell.value:.6g}%"
    return "" if cell.value is None else str(cell.value).strip()
