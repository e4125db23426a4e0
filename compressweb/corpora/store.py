"""A corpus's documents on disk: one immutable SQLite file for each import.

Documents are numbered from 0 across the files. docs/storage.md describes the format.
"""

import datetime
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from compressweb.readers import Document
from engine.errors import InputError

Numbers = NDArray[np.int64]

FORMAT_VERSION = 1
_OPENING_CHARACTERS = 320
_BATCH = 64
# Texts have a table of their own, so that lists and filters never page through them.
_SCHEMA = """
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, length INTEGER, date TEXT, labels TEXT, id TEXT, extra TEXT);
CREATE TABLE texts (number INTEGER PRIMARY KEY, title TEXT, text TEXT);
"""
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
    labels: dict[str, int] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)  # the kept ones


def create_file(path: Path, version: int, schema: str) -> sqlite3.Connection:
    """A new SQLite file, to be filled in one go. If that fails it is thrown away: no journal."""
    database = sqlite3.connect(path)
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


def write_documents(path: Path, documents: Iterable[Document], first: int = 0) -> Totals:
    numbered, columns = enumerate(documents, first), dict[str, object]()
    labels = Counter[str]()
    with closing(create_file(path, FORMAT_VERSION, _SCHEMA)) as database, database:
        while batch := list(islice(numbered, _BATCH)):
            database.executemany("INSERT INTO documents VALUES (?,?,?,?,?,?)", map(_row, batch))
            texts = [(number, document.title, document.text) for number, document in batch]
            database.executemany("INSERT INTO texts VALUES (?,?,?)", texts)
            labels.update(label for _, document in batch for label in document.labels)
            for _, document in batch:
                columns |= document.extra
        counts = database.execute(
            "SELECT count(*), coalesce(sum(length), 0), count(*) FILTER (WHERE length = 0),"
            " count(date), count(labels), coalesce(min(date), ''), coalesce(max(date), '')"
            " FROM documents"
        ).fetchone()
    totals = Totals(*counts)
    totals.labels, totals.columns = dict(labels), list(columns)
    return totals


def _row(numbered: tuple[int, Document]) -> tuple[object, ...]:
    number, document = numbered
    content = document.content
    return (
        number,
        0 if content.isspace() else len(content),
        document.date and document.date.isoformat(),
        orjson.dumps(document.labels).decode() if document.labels else None,
        document.id,
        orjson.dumps(document.extra).decode() if document.extra else None,
    )


class Store:
    """Reads one revision of a corpus. Where numbers are given, results come in their order."""

    def __init__(self, paths: Sequence[Path], count: int) -> None:
        self.paths, self.count = paths, count

    def query(self, sql: str, values: Sequence[object] = ()) -> Iterator[Any]:
        for path in self.paths:
            yield from query_file(path, FORMAT_VERSION, sql, values)

    def numbers(self, condition: str, values: Sequence[object] = ()) -> Numbers:
        rows = self.query(f"SELECT number FROM documents WHERE {condition}", values)
        return np.fromiter((row[0] for row in rows), np.int64)

    def lengths(self) -> Numbers:
        """Characters of content in every document."""
        rows = self.query("SELECT length FROM documents")
        return np.fromiter((row[0] for row in rows), np.int64, self.count)

    def dates(self) -> list[datetime.date | None]:
        return [_date(row[0]) for row in self.query("SELECT date FROM documents")]

    def labels(self) -> list[tuple[str, ...]]:
        return [tuple(_json(row[0], "[]")) for row in self.query("SELECT labels FROM documents")]

    def document(self, number: int) -> Document:
        return next(self.documents([number]))

    def documents(self, numbers: Iterable[int] | None = None) -> Iterator[Document]:
        for _, key, title, text, date, labels, extra in self._fetch("text", numbers):
            kept = _json(extra, "{}")
            yield Document(key, title, text, _date(date), tuple(_json(labels, "[]")), kept)

    def contents(self, numbers: Iterable[int] | None = None) -> list[str]:
        return [document.content for document in self.documents(numbers)]

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        rows = self._fetch(f"substr(text, 1, {4 * _OPENING_CHARACTERS})", numbers)
        return [
            Entry(number, key, title, _opening(title, text), _date(date), _json(labels, "[]"))
            for number, key, title, text, date, labels, _ in rows
        ]

    def _fetch(self, text: str, numbers: Iterable[int] | None) -> Iterator[Any]:
        select = f"SELECT number, documents.id, title, {text}, date, labels, extra FROM"
        if numbers is None:
            yield from self.query(f"{select} documents JOIN texts USING (number)")
            return
        numbers = map(int, numbers)
        while batch := list(islice(numbers, 16 * _BATCH)):
            sql = f"{select} {_WANTED} JOIN texts USING (number)"
            found = {row[0]: row for row in self.query(sql, [orjson.dumps(batch).decode()])}
            yield from (found[number] for number in batch)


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
