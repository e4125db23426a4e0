"""The one shape that every format is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import orjson

from compressweb.readers.options import Columns

Row = tuple[int, dict[str, object]]  # the line it starts on, and its JSON values by column


@dataclass(frozen=True)
class Problem:
    """A part of the input that was left out or only partly understood."""

    file: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.reason}"


@dataclass(frozen=True)
class Table:
    rows: Callable[[], Iterator[Row | Problem]]  # each call starts again from the top
    encoding: str | None = None
    columns: Columns | None = None  # set when the format itself says what each column is


def cell_text(value: object) -> str:
    """A cell as text, with Unix line ends and no NUL."""
    if isinstance(value, str):
        if "\r" in value:
            value = value.replace("\r\n", "\n").replace("\r", "\n")
        return value.replace("\0", "")
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(map(cell_text, value))
    return orjson.dumps(value).decode()
