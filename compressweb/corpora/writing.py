"""Writes the file of one import. docs/storage.md describes the format."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import orjson

from compressweb.corpora.store import FORMAT_VERSION, Totals, create_file
from compressweb.readers import Document, limits
from engine.errors import InputError

_BATCH_DOCUMENTS = 200  # more would live long enough to wake the garbage collector
_BATCH_CHARACTERS = 2**23
_LABELS_COUNTED = 200_000
_LABELS_KEPT = 2_000  # totals are read for every page
# Texts have a table of their own, so that lists and filters never page through them.
_SCHEMA = """
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, length INTEGER, date TEXT, labels TEXT, id TEXT, extra TEXT);
CREATE TABLE texts (number INTEGER PRIMARY KEY, title TEXT, text TEXT);
"""
_COUNTS = """SELECT count(*), ?, count(*) FILTER (WHERE length = 0), count(date), count(labels),
    coalesce(min(date), ''), coalesce(max(date), '') FROM documents"""


class _Tally:
    def __init__(self) -> None:
        self.characters, self.labels, self.columns = 0, Counter[str](), dict[str, object]()

    def add(self, characters: int, labels: list[str]) -> None:
        self.characters += characters
        self.labels.update(labels)
        if len(self.labels) > _LABELS_COUNTED:
            self.labels = Counter(dict(self.labels.most_common(_LABELS_KEPT)))
        if len(self.columns) > limits.COLUMNS:
            raise InputError(f"These documents have over {limits.COLUMNS:,} columns in all.")


def write_documents(path: Path, documents: Iterable[Document], first: int = 0) -> Totals:
    """SQLite stores each batch in a thread, without the GIL, while the next one is read."""
    tally = _Tally()
    with (
        closing(create_file(path, FORMAT_VERSION, _SCHEMA)) as database,
        database,
        ThreadPoolExecutor(1) as writer,
    ):
        storing = writer.submit(_insert, database, [], [])
        for batch in batches(documents):
            rows = _rows(batch, first, tally)
            first += len(batch)
            storing.result()
            storing = writer.submit(_insert, database, *rows)
        storing.result()
        counts = database.execute(_COUNTS, [tally.characters]).fetchone()
    totals = Totals(*counts)
    totals.labels, totals.columns = (
        dict(tally.labels.most_common(_LABELS_KEPT)),
        list(tally.columns),
    )
    return totals


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if len(batch) == _BATCH_DOCUMENTS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _rows(batch: list[Document], first: int, tally: _Tally) -> tuple[list[object], list[object]]:
    """The values for each table, end to end, with "" for NULL: that is far quicker to bind."""
    facts: list[object] = []
    texts: list[object] = []
    characters, columns = 0, tally.columns
    for number, document in enumerate(batch, first):
        content = document.content if document.title else document.text
        characters += len(content)
        columns |= document.extra
        facts += (
            number,
            0 if content.isspace() else len(content if content.isascii() else content.encode()),
            _day(document.date) if document.date else "",
            _labels(document.labels) if document.labels else "",
            document.id,
            orjson.dumps(document.extra).decode() if document.extra else "",
        )
        texts += (number, document.title, document.text)
    tally.add(characters, [label for document in batch for label in document.labels])
    return facts, texts


def _insert(database: sqlite3.Connection, facts: list[object], texts: list[object]) -> None:
    if count := len(texts) // 3:
        rows = ",".join(["(?, ?, nullif(?, ''), nullif(?, ''), ?, nullif(?, ''))"] * count)
        database.execute(f"INSERT INTO documents VALUES {rows}", facts)
        database.execute(f"INSERT INTO texts VALUES {','.join(['(?, ?, ?)'] * count)}", texts)


_day = lru_cache(maxsize=2**16)(str)


@lru_cache(maxsize=2**10)
def _labels(labels: tuple[str, ...]) -> str:
    return orjson.dumps(labels).decode()
