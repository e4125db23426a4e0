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
# In an excerpt, a field that was shortened has the next one on the same line.
_SUBJECT = re.compile(r"(?m)(?i:subject): (.{0,25}$|.{25}.*?(?=$|(?<! )[A-Z][a-z-][\w-]{0,40}: ))")


@dataclass(frozen=True)
class TaughtMessage:
    key: str
    label: Label
    excerpt: str

    @property
    def subject(self) -> str:
        found = _SUBJECT.search(self.excerpt)
        return found[1] if found else ""

    @property
    def opening(self) -> str:
        return self.excerpt.split("\n\n", 1)[-1][:200]


def start_log(log: Path) -> None:
    with locked_log(str(log)):
        pass


def taught(log: Path, label: str = "", containing: str = "") -> Listing[TaughtMessage]:
    """The latest first."""
    source = "FROM lessons WHERE ? IN ('', label)"
    arguments = [label]
    if containing:
        source += " AND instr(lower(CAST(excerpt AS TEXT)), lower(?))"
        arguments.append(containing)
    return Listing(log, _message, "key, label, excerpt", source, arguments, "rowid DESC")


def copy_log(log: Path, target: Path) -> None:
    """Through SQLite: closing a plain handle on the file would drop this process's locks."""
    with reading(log) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
    target.chmod(0o600)


def _message(key: bytes, label: str, excerpt: bytes) -> TaughtMessage:
    return TaughtMessage(key.hex(), Label(label), excerpt.decode(errors="ignore"))
