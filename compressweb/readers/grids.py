"""What CSV files and spreadsheets share: rows of cells under a header."""

from collections.abc import Iterator, Sequence

from compressweb.readers import limits
from compressweb.readers.headers import Header, find_header
from compressweb.readers.table import Problem, Row
from engine.errors import InputError

SAMPLE_ROWS = 200


def locate_header(rows: Sequence[tuple[int, list[str]]]) -> tuple[Header, int]:
    """The header among numbered rows that are not blank, and the number that data starts at."""
    header = find_header([cells for _, cells in rows])
    return header, rows[header.rows_above_data - 1][0] + 1 if header.rows_above_data else 1


def without_blank_strays(rows: Iterator[Row | Problem], header: Header) -> Iterator[Row | Problem]:
    """Drop the empty cells of columns with no heading, such as a separator at each line's end."""
    strays = [
        name for name, cell in zip(header.names, header.cells, strict=False) if not cell.strip()
    ]

    def tidy(row: Row | Problem) -> Row | Problem:
        if not isinstance(row, Problem):
            for name in strays:
                if row[1].get(name) == "":
                    del row[1][name]
        return row

    return map(tidy, rows) if strays else rows


def check_width(width: int, file: str) -> None:
    if width > limits.COLUMNS:
        raise InputError(f"{file} has over {limits.COLUMNS:,} columns.")
