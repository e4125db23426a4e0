"""The ways in which folders, Gmail and tables say spam or ham."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
lazy from email.errors import HeaderParseError  # slow to import
lazy from email.header import decode_header, make_header

from compressweb.spam.decoding import starts_like_mail
from engine.spam.message import Label

_GMAIL_LABELS = re.compile(rb"(?i)\nx-gmail-labels:(.*(?:\n[ \t].*)*)")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WORDS = dict.fromkeys(("spam", "junk", "spmsg", "spmsga", "spmsgb", "spmsgc"), Label.SPAM)
_WORDS |= dict.fromkeys(("ham", "inbox", "good", "legit", "legitimate", "nonspam"), Label.HAM)
_FLAGS = dict.fromkeys(("1", "1.0", "true", "yes"), True)
_FLAGS |= dict.fromkeys(("0", "0.0", "-1", "false", "no"), False)


@lru_cache  # every message of a mailbox asks about the same name
def named(text: str) -> Label | None:
    words = re.findall("[a-z]+", re.sub(r"no[nt]?[\W_]*(spam|junk)", "ham", text.lower()))
    labels = {_WORDS[word] for word in words if word in _WORDS}
    if len(labels) == 2 and "inbox" in words and "ham" not in words:  # INBOX.Junk
        return Label.SPAM
    return labels.pop() if len(labels) == 1 else None


def in_cell(cell: str, column: str) -> Label | None:
    """A 1 or a yes means spam, unless the column has a name such as is_ham."""
    flag = _FLAGS.get(cell.strip().lower())
    if flag is None:
        return named(cell)
    return Label.HAM if flag == (named(column) is Label.HAM) else Label.SPAM


def holds_classes(column: str, cells: Sequence[str]) -> bool:
    """Whether a column says spam and ham outright, or is named for one and says yes and no."""
    filled = [cell.strip().lower() for cell in cells if cell.strip()]
    flags = bool(named(column)) and all(cell in _FLAGS for cell in filled)
    return bool(filled) and (flags or all(len(cell) < 12 and named(cell) for cell in filled))


def gmail_labels(data: bytes) -> set[str] | None:
    header = _BLANK_LINE.split(data[:20_000], maxsplit=1)[0]
    if not ((found := _GMAIL_LABELS.search(b"\n" + header)) and starts_like_mail(data)):
        return None
    labels = found[1].decode(errors="replace")
    with suppress(HeaderParseError, LookupError, ValueError):
        labels = str(make_header(decode_header(labels)))  # encoded if any label is not ASCII
    return {label.strip() for label in labels.lower().split(",")}
