"""Files that give mail its classes, and are not messages themselves. This is quick to import."""

import posixpath
import re

from engine.errors import InputError
from engine.spam.message import Label

_INDEX_LINE = rb"(?im)^(?:\xef\xbb\xbf)?[ \t]*(spam|ham)[ \t]+(\S.*?)\s*?$"
_TABLE = re.compile(r"\.(csv|tsv|tab|jsonl?|ndjson|xls[xmb]?|ods|parquet)(\.(gz|bz2|xz))?$")


def is_table(name: str) -> bool:
    return bool(_TABLE.search(name.lower()))


def refuse_table(name: str) -> None:
    if is_table(name):
        raise InputError(
            f"{name} is a table, and only labelled mail can come as one. "
            "Give messages, a mailbox or an archive here."
        )


def is_index(name: str, data: bytes) -> bool:
    return posixpath.basename(name).lower() in ("index", "index.txt") and lists_mail(data)


def lists_mail(data: bytes) -> bool:
    lines = [line for line in data[:4096].splitlines() if line.strip()][:5]
    return bool(lines) and all(
        (found := re.match(_INDEX_LINE, line)) and len(found[2].split()) < 4 for line in lines
    )


def read_index(data: bytes, name: str) -> list[tuple[str, Label]]:
    entries = []
    for number, line in enumerate(data.splitlines(), 1):
        if found := re.match(_INDEX_LINE, line):
            file = found[2].decode(errors="replace").replace("\\", "/")
            entries.append((file, Label(found[1].decode().lower())))
        elif line.strip():
            raise InputError(f"Line {number} of {name} is not 'spam PATH' or 'ham PATH'.")
    return entries
