"""What CSV files and spreadsheets share: rows of cells under a header."""

from collections.abc import Sequence

from compressweb.readers import limits
from compressweb.readers.headers import Header, find_header
from engine.errors import InputError

SAMPLE_ROWS = 200


def locate_header(rows: Sequence[tuple[int, list[str]]]) -> tuple[Header, int]:
    """The header among numbered rows that are not blank, and the number that data starts at."""
    header = find_header([cells for _, cells in rows])
    return header, rows[header.rows_above_data - 1][0] + 1 if header.rows_above_data else 1


def check_width(width: int, file: str) -> None:
    if width > limits.COLUMNS:
        raise InputError(f"{file} has over {limits.COLUMNS:,} columns.")
