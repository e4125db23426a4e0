"""What the user can say about a file to overrule a guess."""

from dataclasses import dataclass
from enum import StrEnum


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


@dataclass(frozen=True)
class Columns:
    """The name of the column for each role: None to have it guessed, "" for no column."""

    text: str | None = None
    title: str | None = None
    date: str | None = None
    label: str | None = None
    id: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    columns: Columns = Columns()
    encoding: str | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None  # of a workbook
    passages: int | None = None  # cut long documents into passages of about this many characters
