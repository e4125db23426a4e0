"""Uploaded mail, decoded, in an SQLite file that is written once."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compressweb.spam.listing import Listing, reading
from engine.spam.message import Example, Label, Message
from engine.spam.verdicts import Judgement, Verdict

# What each column sorts by.
ORDERS = {
    "number": "number",
    "score": "score",
    "sender": "ltrim(sender, '\"<') COLLATE NOCASE",
    "subject": "subject COLLATE NOCASE",
}
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = 1;
CREATE TABLE entries (number INTEGER PRIMARY KEY, name TEXT, sender TEXT, subject TEXT,
    label TEXT, fold INTEGER, verdict TEXT, score REAL, probability REAL);
CREATE TABLE messages (number INTEGER PRIMARY KEY, header BLOB, body BLOB);
"""
_LONGEST_FIELD = 200


@dataclass(frozen=True)
class Entry:
    """Labelled mail has a label and perhaps a fold, and scored mail has the rest."""

    number: int  # from 0
    name: str
    sender: str
    subject: str
    label: Label | None
    fold: int | None
    verdict: Verdict | None
    score: float | None
    probability: float | None


@dataclass(frozen=True)
class Arrival:
    name: str
    message: Message
    label: Label | None = None
    fold: int | None = None
    judgement: Judgement | None = None

    def entry(self, number: int) -> Entry:
        sender, subject = (self.message.field(f)[:_LONGEST_FIELD] for f in ("from", "subject"))
        verdict, score, probability = self.judgement or (None, None, None)
        known = self.label, self.fold
        return Entry(number, self.name, sender, subject, *known, verdict, score, probability)


@dataclass(frozen=True)
class MailStore:
    path: Path

    def write(self, arrivals: Iterable[Arrival]) -> None:
        with closing(sqlite3.connect(self.path)) as database, database:
            database.executescript(_SCHEMA)
            for number, arrival in enumerate(arrivals):
                entry = [*vars(arrival.entry(number)).values()]
                database.execute("INSERT INTO entries VALUES (?,?,?,?,?,?,?,?,?)", entry)
                database.execute("INSERT INTO messages VALUES (?,?,?)", (number, *arrival.message))

    def entries(self, verdict: str = "", sort: str = "number") -> Listing[Entry]:
        """`sort` is a key of ORDERS, with a minus in front to reverse it."""
        order = f"{ORDERS[sort.removeprefix('-')]}{' DESC' * sort.startswith('-')}, number"
        source = "FROM entries WHERE ? IN ('', verdict)"
        return Listing(self.path, _entry, "*", source, [verdict], order)

    def pick(self, numbers: Sequence[int]) -> list[Entry]:
        """In the order given, without those that do not exist."""
        source = "FROM json_each(?) AS wanted JOIN entries ON number = wanted.value"
        wanted = [str([*map(int, numbers)])]
        return list(Listing(self.path, _entry, "entries.*", source, wanted, "wanted.key"))

    def message(self, number: int) -> Message:
        query = "SELECT header, body FROM messages WHERE number = ?"
        with reading(self.path) as database:
            return Message(*database.execute(query, [number]).fetchone())

    def examples(self) -> list[Example]:
        query = (
            "SELECT header, body, label FROM messages JOIN entries USING (number) ORDER BY number"
        )
        with reading(self.path) as database:
            return [(Message(*parts), Label(label)) for *parts, label in database.execute(query)]


def _entry(*row: Any) -> Entry:
    number, name, sender, subject, label, fold, verdict, score, probability = row
    label, verdict = label and Label(label), verdict and Verdict(verdict)
    return Entry(number, name, sender, subject, label, fold, verdict, score, probability)
