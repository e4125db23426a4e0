"""Tables as Excel workbooks, in which text is always text."""

import datetime
import math
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory
from typing import IO, Any

lazy from xlsxwriter import Workbook

from engine.errors import InputError

MOST_ROWS = 1_048_575  # Excel's own limit, less the header
# Ours: a workbook takes ten times as long to write as a CSV file, and someone is waiting.
MOST_CELLS = 1_500_000
MOST_CHARACTERS = 150_000_000
_LONGEST_CELL = 32_767  # in UTF-16 units
_CUT = " […cut here: a cell in Excel holds no more. CSV and JSON Lines have the whole text.]"
_FIRST_DATE = datetime.date(1900, 3, 1)


def check_size(rows: int, columns: int, characters: int) -> None:
    if rows > MOST_ROWS:
        cause = f"A sheet in Excel holds at most {MOST_ROWS:,} rows"
    elif rows * columns > MOST_CELLS or characters > MOST_CHARACTERS:
        cause = f"An Excel download holds {MOST_CELLS:,} cells and {MOST_CHARACTERS // 10**6} MB"
    else:
        return
    raise InputError(f"{cause}, and this has more. Download it as CSV, or filter it first.")


def write_workbook(
    file: IO[bytes], headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "default_date_format": "yyyy-mm-dd"}
        book = Workbook(file, options)
        sheet, characters, cut = book.add_worksheet("Data"), 0, 0
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for column, heading in enumerate(headings):
            sheet.set_column(column, column, {"text": 80, "title": 40}.get(heading, 14))
            _write(sheet, 0, column, heading)
        for row, cells in enumerate(rows, 1):
            characters += sum(len(cell) for cell in cells if isinstance(cell, str))
            check_size(row, len(headings), characters)
            cut += sum(_write(sheet, row, column, cell) for column, cell in enumerate(cells))
        if cut:
            notes = book.add_worksheet("Some cells were cut")
            notes.write_string(0, 0, f"Cells that were too long: {cut:,}. Each ends with:{_CUT}")
        book.close()


def _write(sheet: Any, row: int, column: int, cell: object) -> bool:
    """Whether the cell had to be cut."""
    if cell is None or cell == "":
        pass
    elif isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif (isinstance(cell, int) and abs(cell) < 10**15) or (
        isinstance(cell, float) and math.isfinite(cell)
    ):
        sheet.write_number(row, column, cell)
    elif type(cell) is datetime.date and cell >= _FIRST_DATE:
        sheet.write_datetime(row, column, cell)
    else:
        text = _fitted(whole := str(cell))
        if text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would take it for XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
        return text is not whole
    return False


def _fitted(text: str) -> str:
    if (
        2 * len(text) <= _LONGEST_CELL
        or len(units := text.encode("utf-16-le")) <= 2 * _LONGEST_CELL
    ):
        return text
    return units[: 2 * (_LONGEST_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
