"""The rows of an Excel sheet as SpreadsheetML (ECMA-376, 18.3.1.73). Text is never a formula."""

import datetime
import math
import re
from collections.abc import Sequence
from html import escape

CUT = " […cut here: a cell in Excel holds no more. CSV and JSON Lines have the whole text.]"
_LONGEST_CELL = 32_767  # in UTF-16 units
_DAY_ZERO = datetime.date(1899, 12, 30)
_FIRST_DATE = datetime.date(1900, 3, 1)  # Excel takes 1900 for a leap year
# What XML cannot hold is written as _xHHHH_, so text that looks like that has its _ written so.
_CODES = {chr(c).encode(): b"_x%04X_" % c for c in (*range(9), *range(11, 32), 0xFFFE, 0xFFFF)}
_LIKE_A_CODE = re.compile(rb"_(?=x[0-9A-Fa-f]{4})")


class SheetRows:
    """Holds the rows that were added until they are taken."""

    def __init__(self, columns: Sequence[str], date_style: int) -> None:
        self._columns, self._date_style = columns, date_style
        self._parts: list[bytes] = []
        self.characters = self.cut = 0  # of all text, and how many cells were too long

    def add(self, number: int, cells: Sequence[object]) -> None:
        written = [
            f'<c r="{column}{number}"{self._content(cell)}</c>'
            for column, cell in zip(self._columns, cells, strict=False)
            if cell is not None and cell != ""
        ]
        self._parts.append(f'<row r="{number}">{"".join(written)}</row>'.encode())

    def take(self) -> bytes:
        """No markup needs a code, so whole rows are searched: far quicker than cell by cell."""
        xml, self._parts = _LIKE_A_CODE.sub(b"_x005F_", b"".join(self._parts)), []
        for character, code in _CODES.items():
            xml = xml.replace(character, code)
        return xml

    def _content(self, cell: object) -> str:
        if not isinstance(cell, str):
            if isinstance(cell, bool):
                return f' t="b"><v>{cell:d}</v>'
            if (isinstance(cell, int) and abs(cell) < 10**15) or (
                isinstance(cell, float) and math.isfinite(cell)
            ):
                return f"><v>{cell}</v>"
            if type(cell) is datetime.date and cell >= _FIRST_DATE:
                return f' s="{self._date_style}"><v>{(cell - _DAY_ZERO).days}</v>'
        text = escape(self._fitted(str(cell)), quote=False)
        return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'

    def _fitted(self, text: str) -> str:
        self.characters += len(text)
        if (
            2 * len(text) <= _LONGEST_CELL
            or len(units := text.encode("utf-16-le")) <= 2 * _LONGEST_CELL
        ):
            return text
        self.cut += 1
        return units[: 2 * (_LONGEST_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
