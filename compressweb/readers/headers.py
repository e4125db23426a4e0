"""Finds the header among the first rows of a grid, and knows the usual column names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# For each role, the likeliest name first.
USUAL_NAMES = {
    "text": "text body content fulltext contents article message review comment tweet post "
    "sentence paragraph document abstract description summary answer response besedilo",
    "title": "title headline subject heading naslov",
    "date": "date published publishedat publicationdate pubdate datetime timestamp created "
    "createdat createdutc posted sent datum year time",
    "label": "labels label category categories class topic topics tags tag section sentiment",
    "id": "id docid documentid uuid identifier key",
}
_KNOWN = {name for names in USUAL_NAMES.values() for name in names.split()}
_ROWS_SEARCHED = 20
_LONGEST_NAME = 40
_NUMBER = re.compile(r" *-?\d+([.,]\d+)? *")
_NOT_A_NAME = re.compile(r"^[\W\d]*\d[\W\d]*$|[.!。！]$|\n")  # a number, a date or a sentence


@dataclass(frozen=True)
class Header:
    names: list[str]  # distinct and never empty
    cells: list[str]  # as written; none if the grid has no header
    rows_above_data: int


def fold(name: str) -> str:
    """A column name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def known_names(cells: Iterable[str]) -> int:
    return len(_KNOWN & {fold(cell) for cell in cells if len(cell) <= _LONGEST_NAME})


def find_header(rows: Sequence[list[str]]) -> Header:
    """Given the first rows that are not blank, skip any title and name the columns."""
    if not rows:
        return Header([], [], 0)
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    top = rows[:_ROWS_SEARCHED]
    filled = [sum(1 for cell in row if cell.strip()) for row in top]
    widest = max((n for n, row in zip(filled, top, strict=True) if len(row) >= width), default=1)
    first_full = next(i for i, count in enumerate(filled) if 2 * count > min(widest, width))
    # A header below the first full row must prove itself: data can hold one known word too.
    known = [
        0 if _is_data(row, rows, i > first_full) else known_names(row) for i, row in enumerate(top)
    ]
    proven = [
        i
        for i, count in enumerate(known)
        if count > 1 or (count and (i <= first_full or _heads_numbers(top[i], rows[i + 1 :])))
    ]
    index = max(proven, key=lambda i: (known[i], i <= first_full, i), default=first_full)
    if index < first_full and len(top[index]) == 1 and _names_columns(top[first_full], rows):
        index = first_full  # the known word was a title, such as "Summary"
    if known[index] or _names_columns(top[index], rows):
        return Header(_distinct(top[index]), top[index], index + 1)
    return Header(_distinct([""] * width), [], first_full if width > 1 else 0)


def _is_data(row: list[str], rows: Sequence[list[str]], below_data: bool) -> bool:
    """Whether the usual names in a row are only values, as "review" is in a column of genres."""
    if not (known := known_names(row)):
        return False
    if below_data:
        return sum(bool(_NOT_A_NAME.search(cell.strip())) for cell in row) >= known
    named = [i for i, cell in enumerate(row) if known_names([cell])]
    recurs = any(o[named[0] : named[0] + 1] == [row[named[0]]] for o in rows if o != row)
    sentence = any(_NOT_A_NAME.search(cell.strip()) for cell in row)
    return known == 1 and (row[0].strip().isdecimal() or (recurs and sentence))


def _heads_numbers(row: list[str], others: Sequence[list[str]]) -> bool:
    """Whether a cell of the row is a word above nothing but numbers."""
    columns = zip(row, *(other for other in others if len(other) == len(row)), strict=True)
    return any(
        len(below) > 1 and name[:1].isalpha() and all(map(_NUMBER.fullmatch, below))
        for name, *below in columns
    )


def _names_columns(row: list[str], rows: Sequence[list[str]]) -> bool:
    """Whether a row of unfamiliar words reads as names and not as data."""
    cells = [cell.strip() for cell in row]
    if len(cells) == 1:
        return cells[0].isascii() and cells[0].isidentifier()
    others = [other for other in rows if other != row]
    if any(len(cell) > _LONGEST_NAME * 3 or _NOT_A_NAME.search(cell) for cell in cells):
        # A questionnaire's headings are sentences.
        return not any(map(str.isdecimal, cells)) and _heads_numbers(cells, others)
    if any(a.strip() and a == b for other in others for a, b in zip(row, other, strict=False)):
        return False  # a value that comes again in its column, as labels do
    numbers_below = any(cell.strip().isdecimal() for other in others[-3:] for cell in other)
    return numbers_below or all(len(cell.split()) <= 3 for cell in cells)


def _distinct(cells: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)
