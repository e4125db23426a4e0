"""The private log of what a filter has been taught: an SQLite file beside the filter.

Holding its write lock is the right to change the filter. Readers of the filter never touch it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import InputError
from engine.modelfile import private
from engine.models.batch import Batch
from engine.spam.message import Label, Message
from engine.spam.recipe import Recipe

_APPLICATION, _VERSION = 0x43577370, 2
_PATIENCE = 3600  # seconds to wait for another teacher
_LONGEST_SUBJECT = 500
_BATCH = 256  # lessons
_FIRST_SCHEMA = (
    "CREATE TABLE head (name TEXT NOT NULL, revision TEXT NOT NULL, threshold REAL)",
    "CREATE TABLE lessons (key BLOB PRIMARY KEY, label TEXT NOT NULL, excerpt BLOB NOT NULL)",
    "INSERT INTO head VALUES ('', '', NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
)


class Head(NamedTuple):
    name: str  # empty until the log is tied to a filter
    revision: str  # empty until the first change
    threshold: float | None


@dataclass(frozen=True)
class Lesson:
    label: Label
    excerpt: bytes  # all of the message that the filter reads
    subject: str = field(compare=False)  # to find it by; empty in lessons of version 1

    @staticmethod
    def of(message: Message, label: Label, recipe: Recipe) -> Lesson:
        return Lesson(label, recipe.excerpt(message), message.field("subject")[:_LONGEST_SUBJECT])


class Log:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @property
    def head(self) -> Head:
        return Head(*self._database.execute("SELECT * FROM head").fetchone())

    @head.setter
    def head(self, head: Head) -> None:
        self._database.execute("UPDATE head SET name = ?, revision = ?, threshold = ?", head)

    def get(self, key: bytes) -> Lesson | None:
        query = "SELECT label, excerpt, subject FROM lessons WHERE key = ?"
        row = self._database.execute(query, [key]).fetchone()
        return Lesson(Label(row[0]), *row[1:]) if row else None

    def exchange(self, key: bytes, lesson: Lesson | None) -> Lesson | None:
        """Hold `lesson` under this key, or nothing, and give what was there before."""
        if not lesson:
            if old := self.get(key):
                self._database.execute("DELETE FROM lessons WHERE key = ?", [key])
            return old
        row = key, lesson.label.value, lesson.excerpt, lesson.subject
        if self._database.execute("INSERT OR IGNORE INTO lessons VALUES (?,?,?,?)", row).rowcount:
            return None
        if (old := self.get(key)) != lesson:
            self._database.execute("REPLACE INTO lessons VALUES (?,?,?,?)", row)
        return old

    def lessons(self) -> list[Lesson]:
        rows = self._database.execute("SELECT label, excerpt, subject FROM lessons ORDER BY key")
        return [Lesson(Label(label), *rest) for label, *rest in rows]

    def batches(self) -> Iterator[tuple[Batch, bytes]]:
        """Excerpts, and whether each is spam. The order of keys mixes the classes however they
        were taught."""
        rows = self._database.execute("SELECT excerpt, label = 'spam' FROM lessons ORDER BY key")
        while some := rows.fetchmany(_BATCH):
            excerpts, targets = zip(*some, strict=True)
            yield Batch(excerpts), bytes(targets)

    def commit(self) -> None:
        """Keep the changes so far. Another teacher may take a turn before this returns."""
        self._database.execute("COMMIT")
        self._database.execute("BEGIN IMMEDIATE")


@contextmanager
def locked_log(path: str) -> Iterator[Log]:
    """The log, for one teacher at a time. Changes are kept only if the block ends normally."""
    with suppress(FileExistsError):  # closing a log that is in use would drop this process's locks
        os.close(private(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY))
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            _prepare(database, path)
            yield Log(database)
            database.execute("COMMIT")
    except sqlite3.Error as error:
        raise InputError(f"The log {path} cannot be used: {error}.") from error


def _prepare(database: sqlite3.Connection, path: str) -> None:
    query = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
    application, version, schema = database.execute(query).fetchone()
    if not schema:
        for statement in _FIRST_SCHEMA:
            database.execute(statement)
    elif application != _APPLICATION or version > _VERSION:
        raise InputError(f"{path} is not a filter's log, or is from a newer Compressweb.")
    if version < _VERSION:
        database.execute("ALTER TABLE lessons ADD subject TEXT NOT NULL DEFAULT ''")
        database.execute(f"PRAGMA user_version = {_VERSION}")
