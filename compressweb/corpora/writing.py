"""Writes the file of one import. docs/storage.md describes the format."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import orjson

from compressweb.corpora.store import FORMAT_VERSION, Totals, create_file
from compressweb.readers import Document, limits
from engine.errors import InputError

_BATCH_DOCUMENTS = 128
_BATCH_CHARACTERS = 2**22
_LABELS_COUNTED = 200_000
_LABELS_KEPT = 2_000  # totals are read for every page
# Texts have a table of their own, so that lists and filters never page through them.
_SCHEMA = """
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, length INTEGER, date TEXT, labels TEXT, id TEXT, extra TEXT);
CREATE TABLE texts (number INTEGER PRIMARY KEY, title TEXT, text TEXT);
"""


def write_documents(path: Path, documents: Iterable[Document], first: int = 0) -> Totals:
    columns, labels, characters = dict[str, object](), Counter[str](), 0
    with closing(create_file(path, FORMAT_VERSION, _SCHEMA)) as database, database:
        for batch in batches(documents):
            characters += _insert(database, batch, first)
            first += len(batch)
            labels.update([label for document in batch for label in document.labels])
            for document in batch:
                columns |= document.extra
            if len(columns) > limits.COLUMNS:
                raise InputError(f"These documents have over {limits.COLUMNS:,} columns in all.")
            if len(labels) > _LABELS_COUNTED:
                labels = Counter(dict(labels.most_common(_LABELS_KEPT)))
        counts = database.execute(
            "SELECT count(*), ?, count(*) FILTER (WHERE length = 0),"
            " count(date), count(labels), coalesce(min(date), ''), coalesce(max(date), '')"
            " FROM documents",
            [characters],
        ).fetchone()
    totals = Totals(*counts)
    totals.labels, totals.columns = dict(labels.most_common(_LABELS_KEPT)), list(columns)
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


def _insert(database: sqlite3.Connection, batch: list[Document], first: int) -> int:
    """One statement for all the rows, and "" for NULL: each is far quicker to bind.

    Gives the characters of content.
    """
    characters = 0
    facts: list[object] = []
    texts: list[object] = []
    for number, document in enumerate(batch, first):
        content = document.content if document.title else document.text
        characters += len(content)
        facts += (
            number,
            0 if content.isspace() else len(content if content.isascii() else content.encode()),
            _day(document.date) if document.date else "",
            _labels(document.labels) if document.labels else "",
            document.id,
            orjson.dumps(document.extra).decode() if document.extra else "",
        )
        texts += (number, document.title, document.text)
    rows = ",".join(["(?, ?, nullif(?, ''), nullif(?, ''), ?, nullif(?, ''))"] * len(batch))
    database.execute(f"INSERT INTO documents VALUES {rows}", facts)
    database.execute(f"INSERT INTO texts VALUES {','.join(['(?, ?, ?)'] * len(batch))}", texts)
    return characters


_day = lru_cache(maxsize=2**16)(str)


@lru_cache(maxsize=2**10)
def _labels(labels: tuple[str, ...]) -> str:
    return orjson.dumps(labels).decode()
