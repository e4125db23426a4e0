"""Decides which column holds the text, title, date, label and id."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from compressweb.readers.dates import needs_order, parse_date
from compressweb.readers.grids import check_width
from compressweb.readers.headers import USUAL_NAMES, fold
from compressweb.readers.options import Columns
from compressweb.readers.table import cell_text
from engine.errors import InputError

Sample = Sequence[dict[str, object]]

_WRITTEN_DATE = re.compile(r"(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})([T ][\d:.+Z -]*)?$")
# Under these headings a short number is a duration or a count, not a year or a spreadsheet's day.
_ALSO_AMOUNTS = ("time", "sent")
_AMOUNT = re.compile(r"-?\d{1,6}([.,]\d+)?")


def column_names(rows: Sample) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def choose_columns(rows: Sample, wanted: Columns, file: str) -> Columns:
    """Complete what the user asked for with guesses from the first rows."""
    names = column_names(rows)
    check_width(len(names), file)
    chosen = {
        role: name and find_column(name, names, file)
        for role, name in asdict(wanted).items()
        if name is not None
    }
    cells = {name: [cell_text(row.get(name)).strip() for row in rows] for name in names}
    for role in ("text", "title", "date", "label", "id"):
        if role not in chosen:
            free = {name: column for name, column in cells.items() if name not in chosen.values()}
            chosen[role] = _guess_text(free) if role == "text" else _guess(role, free)
    if not chosen["text"]:
        raise InputError(f"{file} has no column of text. Its columns are {_listed(names)}.")
    return Columns(**chosen)


@lru_cache
def is_named_as_text(column: str) -> bool:
    """As "body" and "review_text" are. Any other guess is one that the user should hear of."""
    return bool(_guess("text", {column: []}))


def find_column(wanted: str, names: list[str], file: str) -> str:
    matches = [name for name in names if name == wanted or fold(name) == fold(wanted) != ""]
    if not matches:
        raise InputError(f"{file} has no column {wanted!r}. Its columns are {_listed(names)}.")
    return wanted if wanted in matches else matches[0]


def _guess_text(cells: dict[str, list[str]]) -> str:
    """A column with a usual name, unless another holds far more words."""
    letters = {name: sum(_letters(cell) for cell in column) for name, column in cells.items()}
    fullest = max(letters, key=letters.__getitem__, default="")
    named = _guess("text", cells)
    if named and (fold(named) == "text" or 4 * letters[named] >= letters[fullest]):
        return named
    return fullest if letters.get(fullest) else ""


def _letters(cell: str) -> int:
    return 0 if re.fullmatch(r"https?://\S+", cell) else sum(map(str.isalpha, cell[:2000]))


def _guess(role: str, cells: dict[str, list[str]]) -> str:
    usual = USUAL_NAMES[role].split()
    exact = [name for word in usual for name in cells if fold(name) == word]
    # "Review date", "article_id": the role is the last word.
    ending = [name for name in cells if re.search(rf"(?i:[\W_]{role})$|[a-z]{role.title()}$", name)]
    names = exact + ending
    if role == "id":  # but "user_id" comes again and again
        names = [n for n in names if fold(n) == "id" or len(set(cells[n])) == len(cells[n])]
    if role == "date":  # "time" may be a duration, and dates may have any heading
        names += [n for n in cells if any(map(_WRITTEN_DATE.match, cells[n][:5]))]
        names = [n for n in names if fold(n) == "date" or _mostly_dates(n, cells[n])]
    return next(iter(names), "")


def _mostly_dates(name: str, column: list[str]) -> bool:
    filled = [cell for cell in column if cell][:20]
    dates = [cell for cell in filled if needs_order(cell) or parse_date(cell, None)]
    if fold(name) in _ALSO_AMOUNTS:
        dates = [cell for cell in dates if not _AMOUNT.fullmatch(cell)]
    return 2 * len(dates) > len(filled)


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:12]) + (" and more" * (len(names) > 12))
