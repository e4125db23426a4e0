"""The one shape that every format is read into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import orjson

from compressweb.readers.options import Columns

Row = tuple[int, dict[str, object]]  # the line it starts on, and its JSON values by column

_MOST_FLATTENED = 100  # an object with more keys is a map, not a set of columns


@dataclass(frozen=True)
class Problem:
    """A part of the input that was left out, or kept though only partly understood."""

    file: str
    line: int | None
    reason: str
    unit: str = "line"  # what `line` counts
    kept: bool = False

    @property
    def place(self) -> str:
        return f"{self.file}, {self.unit} {self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True, kw_only=True)
class Guess(Problem):
    """A choice that the file left open, and that the user should hear of."""

    option: str  # the one that overrules it
    line: None = None
    kept: bool = True


@dataclass(frozen=True)
class Table:
    rows: Callable[[], Iterator[Row | Problem]]  # each call gives new dicts, from the top
    encoding: str | None = None
    columns: Columns | None = None  # set when the format itself says what each column is
    unit: str = "line"  # what the numbers of its rows count
    sheets: tuple[str, ...] = ()  # all those of its workbook
    plain: bool = False  # every cell is already what `cell_text` would make of it


def cell_text(value: object) -> str:
    """A cell as text, with Unix line ends and no NUL."""
    if isinstance(value, str):
        if "\r" in value:
            value = value.replace("\r\n", "\n").replace("\r", "\n")
        return value.replace("\0", "") if "\0" in value else value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(map(cell_text, value))
    return orjson.dumps(value).decode()


def flatten(record: dict[str, object]) -> dict[str, object]:
    """Nested objects as columns with dotted names, so that any of them can be chosen."""
    if dict not in map(type, record.values()):
        return record
    flat: dict[str, object] = {}
    for name, value in record.items():
        inner = flatten(value) if isinstance(value, dict) and len(value) <= _MOST_FLATTENED else {}
        dotted = {f"{name}.{key}": cell for key, cell in inner.items()}
        flat |= dotted if dotted and record.keys().isdisjoint(dotted) else {name: value}
    return flat
