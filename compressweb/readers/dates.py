"""Dates in the spellings that people and programs use."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from compressweb.readers.options import DateOrder
from engine.errors import InputError

_ISO = re.compile(r"(\d{4})[-/.] ?(\d\d?)(?:[-/.] ?(\d\d?))?(?!\d)")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_NO_YEAR = datetime(1, 1, 1)
_LONGEST = 80


class AmbiguousDatesError(InputError):
    """Nothing in the column says whether 1/2/2020 is in January or February."""


def settle_order(cells: Iterable[str], column: str, file: str) -> DateOrder:
    """The order of day and month, from the first date in a column that can be read one way."""
    doubtful = ""
    for cell in cells:
        if found := _DAY_AND_MONTH.match(cell):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                return DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST
            if first != second and found[2] != ".":  # those who write dots put the day first
                doubtful = doubtful or cell
    if doubtful:
        raise AmbiguousDatesError(
            f"In column {column!r} of {file}, {doubtful} could start with the day or the month. "
            "Choose the date order: dmy or mdy."
        )
    return DateOrder.DAY_FIRST


def needs_order(cell: str) -> bool:
    return bool(_DAY_AND_MONTH.match(cell))


@lru_cache(maxsize=2**14)
def parse_date(cell: str, order: DateOrder | None) -> date | None:
    """The calendar day as written, or None if the cell is not a date."""
    try:
        if found := _ISO.match(cell):
            return date(int(found[1]), int(found[2]) or 1, int(found[3] or 1))
        if found := _NUMBER.fullmatch(cell):
            return _from_digits(found[1])
        if found := _DAY_AND_MONTH.match(cell):
            day, month = found.group(1, 3) if order is DateOrder.DAY_FIRST else found.group(3, 1)
            year = datetime.strptime(found[4], "%Y" if len(found[4]) == 4 else "%y").year
            return date(year, int(month), int(day))
        moment = parser.parse(cell[:_LONGEST], default=_NO_YEAR, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return moment.date() if moment.year != _NO_YEAR.year else None


def _from_digits(digits: str) -> date | None:
    match len(digits):
        case 4:
            return date(int(digits), 1, 1)
        case 5:
            return _SPREADSHEET_EPOCH + timedelta(days=int(digits))
        case 8:
            return date.fromisoformat(digits)
        case 9 | 10:
            return _UNIX_EPOCH + timedelta(seconds=int(digits))
        case 12 | 13:
            return _UNIX_EPOCH + timedelta(milliseconds=int(digits))
    return None
