from datetime import date, datetime, timedelta

import numpy as np
import pytest

from engine.errors import InputError
from engine.presets import Preset
from engine.timeline import Calendar, Unit
from engine.timeline.runs import runs


@pytest.mark.parametrize(
    ("unit", "first", "last"),
    [
        ("day", "2024-02-29", "2024-02-29"),
        ("week", "2024-02-26", "2024-03-03"),
        ("month", "2024-02-01", "2024-02-29"),
        ("year", "2024-01-01", "2024-12-31"),
        ("decade", "2020-01-01", "2029-12-31"),
    ],
)
def test_periods_follow_the_calendar(unit, first, last):
    day, unit = date(2024, 2, 29), Unit(unit)
    assert (str(unit.first_day(day)), str(unit.last_day(day))) == (first, last)
    assert (unit.first_day(date.min), unit.last_day(date.max)) == (date.min, date.max)


@pytest.mark.parametrize(
    ("days", "apart", "each", "unit"),
    [
        (30, 1, 100, "day"),
        (30, 1, 2, "week"),
        (700, 1, 15, "month"),
        (40, 366, 30, "year"),
        (230, 365, 30, "decade"),
        (1, 1, 50, "day"),
    ],
)
def test_the_unit_suits_the_corpus(days, apart, each, unit):
    dates = [date(1800, 1, 1) + timedelta(apart * day) for day in range(days)] * each
    assert Calendar(dates).unit == unit


def test_undated_documents_are_counted_and_gaps_measured():
    calendar = Calendar([datetime(2020, 4, 2, 23), None, date(2020, 1, 31)], "month")
    assert (calendar.undated, calendar.order.tolist()) == (1, [2, 0])
    assert [calendar.gap_before(period) for period in range(3)] == [0, 29 + 31, 0]


@pytest.mark.parametrize(
    ("dates", "by", "cause"),
    [([None], None, "needs dates"), (["2020"], None, "dates"), ([date.min], "hour", "hour")],
)
def test_an_error_names_its_cause(dates, by, cause):
    with pytest.raises(InputError, match=cause):
        Calendar(dates, by)


def test_runs_share_the_work_equally_and_do_not_multiply_with_the_periods():
    calendar = Calendar([date(2000, 1, 1) + timedelta(day) for day in range(3200)], "day")
    found = runs(calendar, np.full(3200, 100), 5, Preset.DEFAULT)
    assert found == [range(first, first + 400) for first in range(0, 3200, 400)]
    assert runs(Calendar(calendar.starts[:9], "day"), np.ones(9, int), 5, Preset.DEFAULT) == [
        range(9)
    ]
