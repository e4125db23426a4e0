"""Rows that are about their table, and are no documents: its units and its totals."""

import re

from compressweb.readers.dates import needs_order, parse_date
from compressweb.readers.options import Columns
from compressweb.readers.table import cell_text

LONGEST_MARGIN = 16  # characters of title and text

_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|summ?e?|skupaj)\W*")
_STATISTIC = re.compile(rf"{_TOTAL.pattern}|(average|mean|count)\W*")
_FIGURE = re.compile(r"[\W\d]*")


def is_margin(
    title: str, text: str, cells: dict[str, object], columns: Columns, first: bool
) -> bool:
    """`cells` are the row's others. An empty text or a short one is otherwise a document."""
    words = f"{title} {text}".strip()
    # "Average" is also an answer in a survey, so it takes a missing id or date to tell them apart.
    if words and not (_STATISTIC if columns.id or columns.date else _TOTAL).fullmatch(words):
        return False
    others = {name: cell_text(cell).strip() for name, cell in cells.items()}
    key, label, date = (others.get(n or "\0") for n in (columns.id, columns.label, columns.date))
    if date and (needs_order(date) or parse_date(date, None)):
        return False
    filled = list(filter(None, others.values()))
    if words:  # alone in its row, it is an item of a list
        return bool(others) and not (key or label) and all(map(_FIGURE.fullmatch, filled))
    if name := key or label:
        return bool(_STATISTIC.fullmatch(name))
    if columns.id or not filled:
        return bool(filled)
    units = first and not any(map(str.isdecimal, filled))
    return units or bool(_STATISTIC.fullmatch(filled[0]))
