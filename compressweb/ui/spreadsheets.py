"""Tables as Excel workbooks, in which text is always text.

XlsxWriter makes the workbook around the rows. They are streamed into it, which is several times
faster than its own writing of each cell, through a temporary file and at a fixed level of zip.
"""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from compressweb.ui.sheet_rows import CUT, SheetRows
from engine.errors import InputError

MOST_ROWS = 1_048_575  # Excel's own limit, less the header
# Ours: a workbook takes longer to write than a CSV file, and someone is waiting.
MOST_CELLS = 1_500_000
MOST_CHARACTERS = 150_000_000
_BLOCK = 2**20  # characters
_MARKUP = 50  # characters around a cell, roughly
_SHEET = "xl/worksheets/sheet1.xml"
_AROUND_THE_ROWS = re.compile(
    rb'(?P<start>.*)<dimension [^>]*>(?P<header>.*)<row r="2".* s="(?P<date_style>\d+)".*</row>'
    rb"(?P<end>.*)",
    re.DOTALL,
)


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
    from xlsxwriter.utility import xl_col_to_name

    around = _AROUND_THE_ROWS.fullmatch(_frame(headings)[_SHEET])
    assert around
    sheet = SheetRows([xl_col_to_name(n) for n in range(len(headings))], int(around["date_style"]))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book:
        # A thread compresses each block, without the GIL, while the next is made.
        with book.open(_SHEET, "w") as part, ThreadPoolExecutor(1) as packer:
            packing = packer.submit(part.write, around["start"] + around["header"])
            for block in _blocks(sheet, rows, len(headings)):
                packing.result()
                packing = packer.submit(part.write, block)
            packing.result()
            part.write(around["end"])
        for name, content in _frame(headings, sheet.cut).items():
            if name != _SHEET:
                book.writestr(name, content)


def _blocks(sheet: SheetRows, rows: Iterable[Sequence[object]], columns: int) -> Iterator[bytes]:
    taken = 0
    for count, cells in enumerate(rows, 1):
        sheet.add(count + 1, cells)
        check_size(count, columns, sheet.characters)
        if (size := sheet.characters + _MARKUP * count * columns) > taken + _BLOCK:
            taken = size
            yield sheet.take()
    yield sheet.take()


def _frame(headings: Sequence[str], cut: int = 0) -> dict[str, bytes]:
    """The parts of a workbook whose only row of data is a date, to show the style of one."""
    from xlsxwriter import Workbook

    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    with Workbook(file := BytesIO(), options) as book:
        sheet = book.add_worksheet("Data")
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for column, heading in enumerate(headings):
            sheet.set_column(column, column, {"text": 80, "title": 40}.get(heading, 14))
            if heading.startswith("<r>") and heading.endswith("</r>"):  # or it is taken for XML
                sheet.write_rich_string(0, column, heading[0], heading[1], heading[2:])
            else:
                sheet.write_string(0, column, heading)
        sheet.write_datetime(1, 0, datetime.date.max)
        if cut:
            notes = book.add_worksheet("Some cells were cut")
            notes.write_string(0, 0, f"Cells that were too long: {cut:,}. Each ends with:{CUT}")
    with ZipFile(file) as parts:
        return {name: parts.read(name) for name in parts.namelist()}
