"""Reading a filter's log of taught messages, without taking a teacher's turn."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from compressweb.spam.listing import Listing, reading
from compressweb.spam.log import locked_log
from engine.spam.message import Label

KEY_PATTERN = "^[0-9a-f]{32}$"
# For lessons that have only an excerpt, where a shortened field has the next on the same line.
_SUBJECT = re.compile(r"(?m)(?i:subject): (.{0,25}$|.{25}.*?(?=$|(?<! )[A-Z][a-z-][\w-]{0,40}: ))")


@dataclass(frozen=True)
class TaughtMessage:
    key: str
    label: Label
    excerpt: str
    subject: str

    @property
    def opening(self) -> str:
        return self.excerpt.split("\n\n", 1)[-1][:200]


def start_log(log: Path) -> None:
    with locked_log(str(log)):
        pass


def taught(log: Path, label: str = "", containing: str = "") -> Listing[TaughtMessage]:
    """The latest first."""
    with reading(log) as database:  # a log gains its subjects at its next change
        subject = "subject" if database.execute("PRAGMA user_version").fetchone()[0] > 1 else "''"
    source = "FROM lessons WHERE ? IN ('', label)"
    arguments = [label]
    if containing:
        source += f" AND instr(lower({subject} || char(10) || excerpt), lower(?))"
        arguments.append(containing)
    return Listing(
        log, _message, f"key, label, excerpt, {subject}", source, arguments, "rowid DESC"
    )


def copy_log(log: Path, target: Path) -> None:
    """Through SQLite: closing a plain handle on the file would drop this process's locks."""
    with reading(log) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
    target.chmod(0o600)


def _message(key: bytes, label: str, excerpt: bytes, subject: str) -> TaughtMessage:
    text = excerpt.decode(errors="ignore")
    if not subject and (found := _SUBJECT.search(text)):
        subject = found[1]
    return TaughtMessage(key.hex(), Label(label), text, subject)
