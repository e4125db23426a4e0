"""A corpus's documents on disk: one immutable SQLite file for each import.

Documents are numbered from 0 across the files. docs/storage.md describes the format.
"""

import datetime
import heapq
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import batched, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from compressweb.readers import Document
from compressweb.readers.document import content_of
from engine.errors import InputError

Numbers = NDArray[np.int64]

FORMAT_VERSION = 1
_OPENING_CHARACTERS = 320
_BATCH = 4096
_TEXTS = "CROSS JOIN texts USING (number)"
_WANTED = "json_each(?) AS wanted CROSS JOIN documents ON documents.number = wanted.value"


@dataclass(frozen=True)
class Entry:
    """A document as a list shows it."""

    number: int
    id: str
    title: str
    opening: str
    date: datetime.date | None
    labels: list[str]

    @property
    def heading(self) -> str:
        return self.title or self.opening or "(empty)"


@dataclass
class Totals:
    documents: int = 0
    characters: int = 0
    empty: int = 0
    dated: int = 0
    labelled: int = 0
    first_date: str = ""
    last_date: str = ""
    labels: dict[str, int] = field(default_factory=dict)  # the 2,000 commonest
    columns: list[str] = field(default_factory=list)  # the kept ones


def create_file(path: Path, version: int, schema: str) -> sqlite3.Connection:
    """A new SQLite file, to be filled in one go. If that fails it is thrown away: no journal."""
    database = sqlite3.connect(path, check_same_thread=False, cached_statements=8)
    pragmas = ["page_size = 16384", "journal_mode = OFF", "synchronous = OFF"]
    for pragma in (*pragmas, f"user_version = {version}"):
        database.execute(f"PRAGMA {pragma}")
    database.executescript(schema)
    return database


def query_file(path: Path, version: int, sql: str, values: Sequence[object] = ()) -> Iterator[Any]:
    uri = f"{path.as_uri()}?mode=ro&immutable=1"
    with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as database:
        if database.execute("PRAGMA user_version").fetchone()[0] != version:
            raise InputError("This corpus was stored by a newer Compressweb. Upgrade to open it.")
        yield from database.execute(sql, values)


def read_numbers(rows: Iterable[tuple[str | None]]) -> Numbers:
    """From rows of `group_concat`, which is several times faster than a row for each number."""
    return np.fromstring(",".join(text for (text,) in rows if text), np.int64, sep=",")


class Store:
    """Reads one revision of a corpus. Where numbers are given, results come in their order."""

    def __init__(self, paths: Sequence[Path], count: int) -> None:
        self.paths, self.count = paths, count

    def query(self, sql: str, values: Sequence[object] = ()) -> Iterator[Any]:
        for path in self.paths:
            yield from query_file(path, FORMAT_VERSION, sql, values)

    def column(self, name: str) -> Iterator[Any]:
        return self.query(f"SELECT {name} FROM documents ORDER BY number")

    def numbers(self, condition: str, values: Sequence[object] = ()) -> Numbers:
        sql = f"SELECT group_concat(number) FROM documents WHERE {condition}"
        return np.sort(read_numbers(self.query(sql, values)))

    def lengths(self, numbers: Iterable[int] | None = None) -> Numbers:
        """Bytes of content, as UTF-8, in each document."""
        return np.fromiter((row[1] for row in self._select("length", "", numbers)), np.int64)

    def dates(self) -> list[datetime.date | None]:
        return [_date(date) for (date,) in self.column("date")]

    def labels(self) -> list[tuple[str, ...]]:
        return [tuple(_json(labels, "[]")) for (labels,) in self.column("labels")]

    def document(self, number: int) -> Document:
        return next(self.documents([number]))

    def documents(self, numbers: Iterable[int] | None = None) -> Iterator[Document]:
        for _, key, title, text, date, labels, extra in self._fetch("text", numbers):
            kept = _json(extra, "{}")
            yield Document(key, title, text, _date(date), tuple(_json(labels, "[]")), kept)

    def contents(self, numbers: Iterable[int] | None = None) -> list[str]:
        rows = self._select("title, text", _TEXTS, numbers)
        return [content_of(title, text) for _, title, text in rows]

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        rows = self._fetch(f"substr(text, 1, {4 * _OPENING_CHARACTERS})", numbers)
        return [
            Entry(number, key, title, _opening(title, text), _date(date), _json(labels, "[]"))
            for number, key, title, text, date, labels, _ in rows
        ]

    def _fetch(self, text: str, numbers: Iterable[int] | None) -> Iterator[Any]:
        return self._select(f"documents.id, title, {text}, date, labels, extra", _TEXTS, numbers)

    def _select(self, columns: str, join: str, numbers: Iterable[int] | None) -> Iterator[Any]:
        """Rows that start with their number. Only one from each file is held."""
        if numbers is None:
            yield from self.query(f"SELECT number, {columns} FROM documents {join} ORDER BY number")
            return
        sql = f"SELECT wanted.key, number, {columns} FROM {_WANTED} {join}"
        for batch in batched(map(int, numbers), _BATCH, strict=False):
            wanted = [orjson.dumps(batch).decode()]
            files = (query_file(path, FORMAT_VERSION, sql, wanted) for path in self.paths)
            for number, row in zip_longest(batch, heapq.merge(*files)):
                if not row or row[1] != number:
                    raise KeyError(number)
                yield row[1:]


def _opening(title: str, text: str) -> str:
    """The first words, past any block of headers that only repeats the title."""
    head, gap, rest = text.partition("\n\n")
    if title and gap and rest.strip() and title in head and len(head) < len(title) + 200:
        text = rest
    text = " ".join(text.split())
    return text if len(text) <= _OPENING_CHARACTERS else f"{text[:_OPENING_CHARACTERS]}…"


def _date(text: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(text) if text else None


def _json(text: str | None, default: str) -> Any:
    return orjson.loads(text or default)
