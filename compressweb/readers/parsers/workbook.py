from collections.abc import Iterator
from io import BytesIO

import python_calamine as calamine

from engine.errors import InputError


def parse(data: bytes) -> Iterator[tuple[str, bool, int, list[object]]]:
    """Each row that is not blank: its sheet, whether that is hidden, its number and its cells."""
    try:
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(data))
    except calamine.PasswordError as error:
        raise InputError("needs a password") from error
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            for number, cells in _rows(book, about.name):
                yield about.name, hidden, number, cells


def _rows(book: calamine.CalamineWorkbook, name: str) -> Iterator[tuple[int, list[object]]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:  # in ODS
        sheet, merged = book.get_sheet_by_name(name), []
    if not sheet.start:
        return
    merged_down: dict[int, list[int]] = {}  # for each row, the columns that repeat the one above
    for (top, left), (bottom, _) in merged:
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged_down.setdefault(row, []).append(left - sheet.start[1])
    above: list[object] = []
    for row, values in enumerate(sheet.iter_rows()):
        if any(str(value).strip() for value in values):
            cells: list[object] = [_whole(v) if type(v) is float else v for v in values]
            for column in merged_down.get(row, ()):
                if 0 <= column < len(above):
                    cells[column] = above[column]
            above = cells
            yield row + 1, cells


def _whole(value: float) -> float:
    """A workbook stores 7 as 7.0."""
    return int(value) if value.is_integer() and abs(value) < 2**63 else value
