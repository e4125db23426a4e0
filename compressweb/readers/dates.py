"""Dates in the spellings that people and programs use."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

lazy from dateutil import parser

from compressweb.readers.options import DateOrder
from engine.errors import InputError

_ISO = re.compile(r"(\d{4})[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?))?(?!\d)")
_DAY_AND_MONTH = re.compile(
    r"(?<![\d/.-])(\d\d?)([-/.]| (?=\d\d? \d{4})) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)"
)
_NUMBER = re.compile(r"(-?\d{1,19})(?:[.,]\d+)?")
_TIME_OF_DAY = re.compile(
    r"(?:T|, | at )?\d\d?:\d\d?(:\d\d?(\.\d+)?)?( ?[AaPp][Mm])?"
    r"( *(?!OCT)([A-Z]{1,3}T|UTC|Z)\b)?( *[+-]+\d\d?:?\d\d)?( *\(.*\)| [A-Z]+$)?"  # and its zone
)
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_NO_YEAR = datetime(1, 1, 1)
_LONGEST = 80
_YEARS_AHEAD = 5
_ROWS_TO_CONFIRM = 5000


class AmbiguousDatesError(InputError):
    """Nothing in the column says whether 1/2/2020 is in January or February."""


def settle_order(cells: Iterable[str], column: str, file: str) -> DateOrder:
    """The order of day and month, from the dates in a column that can be read only one way."""
    doubtful, enough = "", None
    proofs: dict[DateOrder, str] = {}
    for row, cell in enumerate(cells):
        if found := _day_and_month(cell):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                proofs.setdefault(
                    DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST, cell
                )
                enough = enough or row + _ROWS_TO_CONFIRM
            elif first != second and found[2] != ".":  # those who write dots put the day first
                doubtful = doubtful or cell
        if row == enough:
            break
    if len(proofs) > 1:
        fault = f"{' and '.join(proofs.values())} put the day and the month in different orders"
    elif doubtful and not proofs:
        fault = f"{doubtful} could start with the day or the month"
    else:
        return next(iter(proofs), DateOrder.DAY_FIRST)
    raise AmbiguousDatesError(
        f"In column {column!r} of {file}, {fault}. Choose the date order: dmy or mdy."
    )


def needs_order(cell: str) -> bool:
    return bool(_day_and_month(cell))


def _day_and_month(cell: str) -> re.Match[str] | None:
    return None if _ISO.match(cell) else _DAY_AND_MONTH.search(cell, 0, _LONGEST)


def parse_date(cell: str, order: DateOrder | None) -> date | None:
    """The calendar day as written. None if the cell is not a date, or needs an order."""
    cell = cell[:_LONGEST]
    if len(cell) <= 10 or ":" not in cell:
        return _parse(cell, order)
    # The time is cut out first: days come again and again, but moments do not.
    if cell[4] == cell[7] == "-":
        return _parse(cell[:10], order)
    before, *after = _TIME_OF_DAY.sub("\0", cell).split("\0")
    # What follows the time may be the year, or the rest of a zone with an unusual name.
    return _parse(" ".join([before, *after]), order) or _parse(before, order)


@lru_cache(maxsize=2**16)
def _parse(cell: str, order: DateOrder | None) -> date | None:
    try:
        if found := _ISO.match(cell):
            return date(int(found[1]), int(found[2]) or 1, int(found[3] or 1))
        if found := _NUMBER.fullmatch(cell):
            return _from_digits(found[1])
        if found := _day_and_month(cell):
            day, month = found.group(1, 3) if order is DateOrder.DAY_FIRST else found.group(3, 1)
            year = datetime.strptime(found[4], "%Y" if len(found[4]) == 4 else "%y").year
            return _in_its_century(date(year, int(month), int(day)), cell) if order else None
        moment = parser.parse(cell, default=_NO_YEAR, ignoretz=True)
    except ValueError, ArithmeticError:
        return None
    return _in_its_century(moment.date(), cell) if moment.year != _NO_YEAR.year else None


def _in_its_century(day: date, cell: str) -> date:
    """A text dated '65 was written in 1965."""
    if day.year > date.today().year + _YEARS_AHEAD and str(day.year) not in cell:
        return day.replace(year=day.year - 100)
    return day


def _from_digits(digits: str) -> date | None:
    match len(digits.removeprefix("-")):
        case 4:
            return date(int(digits), 1, 1)
        case 5:
            return _SPREADSHEET_EPOCH + timedelta(days=int(digits))
        case 6:
            return date(int(digits[:4]), int(digits[4:]), 1)
        case 8 | 14:
            return date.fromisoformat(digits[:8])
        case 9 | 10 | 12 | 13 | 15 | 16 | 18 | 19 as length:  # in seconds, milliseconds and so on
            return _UNIX_EPOCH + timedelta(seconds=int(digits) // 1000 ** (length // 3 - 3))
    return None
