from datetime import date

import pytest

from compressweb.readers import DateOrder
from engine.errors import InputError


def dates(load, *cells, **options):
    table = "text,date\n" + "".join(f'words,"{cell}"\n' for cell in cells)
    return [document.date for document in load("a.csv", table, **options)[0]]


@pytest.mark.parametrize(
    "cell",
    [
        "2020-01-31",
        "2020-01-31T23:30:00-05:00",
        "2020/1/31",
        "20200131",
        "Fri, 31 Jan 2020 10:00:00 +0100",
        "Fri, 31 Jan 2020 23:00:00 -0800 (PST)",
        "Fri Jan 31 23:00:00 EST 2020",
        "Fri Jan 31 10:00:00 +0000 2020",
        "January 31, 2020 at 9:05 PM",
        "1/31/2020 9:05",
        "January 31, 2020",
        "31-JAN-20",
        "31.1.2020",
        "31. 1. 2020",
        "1/31/20",
        "43861",
        "43861.5",
        "1580472000",
        "1580472000000",
    ],
)
def test_spellings_of_one_day(load, cell):
    assert dates(load, cell) == [date(2020, 1, 31)]


def test_a_bare_year_or_month_starts_on_its_first_day(load):
    assert dates(load, "1790", "March 1801") == [date(1790, 1, 1), date(1801, 3, 1)]


def test_one_clear_date_settles_the_whole_column(load):
    assert dates(load, *["1/2/2020"] * 500, "1/13/2020")[0] == date(2020, 1, 2)


def test_dates_that_could_go_either_way_are_asked_about(load):
    with pytest.raises(InputError, match="1/2/2020 could start with the day or the month"):
        dates(load, "1/2/2020")
    assert dates(load, "1/2/2020", date_order=DateOrder.DAY_FIRST) == [date(2020, 2, 1)]


@pytest.mark.parametrize("cell", ["soon", "12", "31 January", "2020-02-30"])
def test_a_document_with_an_unreadable_date_is_kept_and_reported(load, cell):
    (document,), (problem,) = load("a.csv", f"text,date\nwords,{cell}\n")
    assert (document.date, document.extra, problem.line) == (None, {"date as written": cell}, 2)


def test_an_order_first_needed_late_is_still_settled(load):
    found = dates(load, *["2020-01-01"] * 300, "Sat 1/2/2020", "13/2/2020")
    assert (len(found), found[300]) == (302, date(2020, 2, 1))


def test_a_column_with_both_orders_is_asked_about(load):
    with pytest.raises(InputError, match="in different orders"):
        dates(load, "13/1/2020", "1/2/2020", "1/13/2020")


@pytest.mark.parametrize("cell", ["15-Mar-65", "15.3.65", "3/15/65"])
def test_a_two_digit_year_is_not_far_in_the_future(load, cell):
    assert dates(load, cell, "15 March 2065") == [date(1965, 3, 15), date(2065, 3, 15)]


@pytest.mark.parametrize("amount", ["1999", "43861", "43861.5", "202001"])
def test_a_number_under_time_is_a_duration_unless_the_user_says_otherwise(load, amount):
    content = f"text,time\nWheat rose,{amount}\n"
    (document,), _ = load("a.csv", content)
    assert (document.date, document.extra) == (None, {"time": amount})
    assert load("a.csv", content, date="time")[0][0].date


def test_an_epoch_time_under_time_is_a_date(load):
    assert load("a.csv", "text,time\nWheat rose,1580472000\n")[0][0].date == date(2020, 1, 31)


def test_day_and_month_between_spaces_need_an_order_too(load):
    documents, _ = load("a.csv", "text,date\nWheat,01 02 2020\nCorn,13 02 2020\n")
    assert [document.date for document in documents] == [date(2020, 2, 1), date(2020, 2, 13)]


@pytest.mark.parametrize("zone", ["GMT+1", "Eastern Daylight Time", "01800"])
def test_any_zone_may_follow_the_time(load, zone):
    (document,), _ = load("a.tsv", f"text\tdate\nWheat\tFri, 23 Aug 02 22:46:34 {zone}\n")
    assert document.date == date(2002, 8, 23)
