"""Calendar periods, and the documents that fall in each."""

from calendar import monthrange
from collections.abc import Iterable, Sequence
from datetime import MAXYEAR, MINYEAR, date, timedelta
from enum import StrEnum
from typing import NoReturn

import numpy as np

from engine.errors import InputError, require
from engine.text.rows import Integers

_MOST_PERIODS = 80  # that a reader is given unasked
_FEWEST_DOCUMENTS = 10  # in an average period, for a story to be able to stand out
_HARDLY_COARSER = 0.8


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"  # from Monday
    MONTH = "month"
    YEAR = "year"
    DECADE = "decade"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"by must be day, week, month, year or decade, not {value!r}.")

    def first_day(self, day: date) -> date:
        """Of the period that holds a day."""
        match self:
            case Unit.DAY:
                return day
            case Unit.WEEK:
                return day - timedelta(day.weekday())
            case Unit.MONTH:
                return day.replace(day=1)
            case Unit.YEAR:
                return date(day.year, 1, 1)
            case Unit.DECADE:
                return date(max(day.year // 10 * 10, MINYEAR), 1, 1)

    def last_day(self, day: date) -> date:
        match self:
            case Unit.DAY:
                return day
            case Unit.WEEK:
                return day + min(timedelta(6 - day.weekday()), date.max - day)
            case Unit.MONTH:
                return day.replace(day=monthrange(day.year, day.month)[1])
            case Unit.YEAR:
                return date(day.year, 12, 31)
            case Unit.DECADE:
                return date(min(day.year // 10 * 10 + 9, MAXYEAR), 12, 31)


def sensible_unit(days: Sequence[date]) -> Unit:
    """The shortest unit whose periods are few enough to read and full enough to have news.

    Yearly reports fall on as many days as years, and get years.
    """
    distinct = set(days)
    periods = {unit: len({unit.first_day(day) for day in distinct}) for unit in Unit}
    dividing = [unit for unit in Unit if periods[unit] > 1] or [Unit.DAY]
    most = min(_MOST_PERIODS, len(days) / _FEWEST_DOCUMENTS)
    count = next((periods[unit] for unit in dividing if periods[unit] <= most), None)
    if count is None:
        return dividing[-1]
    return [unit for unit in dividing if periods[unit] >= _HARDLY_COARSER * count][-1]


class Calendar:
    """The dated documents in order of date, cut into periods. Empty periods are left out."""

    def __init__(self, dates: Iterable[date | None], by: Unit | str | None = None) -> None:
        given = [_day(value, index) for index, value in enumerate(dates)]
        days = [day for day in given if day]
        if not days:
            raise InputError("A timeline needs dates, and no document has one.")
        self.unit = sensible_unit(days) if by is None else Unit(by)
        self.undated = len(given) - len(days)
        ordinals = np.array([day.toordinal() if day else 0 for day in given])
        self.order: Integers = np.argsort(ordinals, kind="stable")[self.undated :]
        self.days: Integers = ordinals[self.order]
        self.starts = sorted({self.unit.first_day(day) for day in set(days)})
        firsts = np.searchsorted(self.days, [start.toordinal() for start in self.starts])
        self.bounds: list[int] = [*firsts.tolist(), len(days)]  # in `order`

    def __len__(self) -> int:
        return len(self.starts)

    def days_in(self, period: int) -> int:
        return (self.unit.last_day(self.starts[period]) - self.starts[period]).days + 1

    def gap_before(self, period: int) -> int:
        """In days without documents, between two periods."""
        if not 0 < period < len(self):
            return 0
        return (self.starts[period] - self.starts[period - 1]).days - self.days_in(period - 1)

    def span(self, first: int, end: int) -> slice:
        """Where in `order` some periods lie. Those that do not exist are empty."""
        return slice(self.bounds[max(first, 0)], self.bounds[min(end, len(self))])


def _day(value: date | None, index: int) -> date | None:
    if value is None or type(value) is date:
        return value
    if value != value:  # pandas's missing date
        return None
    require(isinstance(value, date), f"dates[{index}]", "a date or None", value)
    return date(value.year, value.month, value.day)
