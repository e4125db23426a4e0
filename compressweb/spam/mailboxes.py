"""Finds the messages in a file, mbox, Maildir, folder or archive."""
# Scoring a folder is timed as a whole process. So a file that is plainly mail is read here, and
# only the rest goes through the general readers, which are slow to import.
# ruff: noqa: PTH112, PTH113, PTH119, PTH123, PTH202

import os
import re
from collections.abc import Iterator
from typing import IO, NamedTuple
lazy from pathlib import Path

from compressweb.mail_files import BOOKKEEPING
from compressweb.spam.decoding import PARSED_BYTES, starts_like_mail
from compressweb.spam.label_files import is_index, is_table, refuse_table
from engine.errors import InputError
from engine.modelfile import FilePath
from engine.progress import Progress
lazy from compressweb.readers.sources import members

_BLOCK = 2**16
# Some versions of Thunderbird write no date.
_ENVELOPE = rb"From (?=(?:[^\n]{0,300}\d:\d\d[^\n]{0,100}|-? ?\r?)\n[!-9;-~]{1,200}:)"
_NEXT_MESSAGE = re.compile(rb"\n" + _ENVELOPE)
_BEFORE_ENVELOPE = b"\xef\xbb\xbf\r\n"  # an editor's byte order mark, or blank lines
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\n")
_OUTLOOK = b"!BDN", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_LOOK_BACK = 700  # bytes, more than that pattern can span
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")
_UNDELIVERED = re.compile(r"(?:^|/)tmp/\d[^/]*$")  # in an archived Maildir
_REPORT_EVERY = 200  # messages


class RawMail(NamedTuple):
    file: str  # its path inside the folder or archive, or else the file's own name
    number: int  # its place in an mbox of several messages, from 1; otherwise 0
    data: bytes

    @property
    def name(self) -> str:
        return f"{self.file}#{self.number}" if self.number else self.file


def read_mail(
    path: FilePath, *, name: str | None = None, progress: Progress | None = None
) -> Iterator[RawMail]:
    """Each message, one at a time. `name` stands in for the path's own, as for an upload."""
    path, count = os.fspath(path), 0
    files = list(_walk(path, "")) if os.path.isdir(path) else [(path, "")]
    for done, (file, inside) in enumerate(files):
        for mail, fraction in _in_file(file, inside or name or os.path.basename(path), inside):
            if progress and count % _REPORT_EVERY == 0:
                progress.report(f"Reading mail: {count:,}", (done + fraction) / len(files))
            count += 1
            yield mail


def read_messages(path: FilePath, *, progress: Progress | None = None) -> Iterator[RawMail]:
    """The same without any index, table or empty mailbox that lies among the messages."""
    if os.path.isfile(path):
        refuse_table(os.path.basename(path))
    for mail in read_mail(path, progress=progress):
        if mail.data and not (is_index(mail.file, mail.data) or is_table(mail.file)):
            yield mail


def holds_several(data: bytes) -> bool:
    """Whether this is an mbox of more than one message."""
    return data.lstrip(_BEFORE_ENVELOPE).startswith(b"From ") and bool(_NEXT_MESSAGE.search(data))


def _walk(folder: str, prefix: str) -> Iterator[tuple[str, str]]:
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in listing}
    maildir = "cur" in entries and "new" in entries
    for name, entry in sorted(entries.items()):
        if entry.is_dir(follow_symlinks=False):
            # In a Maildir, tmp holds unfinished mail and a dot starts a subfolder's name.
            if name != "tmp" if maildir else not name.startswith((".", "__MACOSX")):
                yield from _walk(entry.path, f"{prefix}{name}/")
        elif entry.is_file() and not name.startswith(".") and not BOOKKEEPING.search(name):
            yield entry.path, prefix + name


def _in_file(path: str, name: str, inside: str) -> Iterator[tuple[RawMail, float]]:
    if inside or os.path.isfile(path):
        with open(path, "rb", buffering=0) as stream:
            head = stream.read(_BLOCK)
            if starts_like_mail(head) and b"\0" not in head[:512]:
                size = os.path.getsize(path) if len(head) == _BLOCK else 0
                for mail in in_stream(name, head, stream):
                    yield mail, stream.tell() / size if size else 0
                return
    for member in members(Path(path), name):
        if not (BOOKKEEPING.search(member.name) or _UNDELIVERED.search(member.name)):
            member.stream.seek(0)
            inner = f"{inside}/{member.name}" if inside and not member.alone else member.name
            for mail in in_stream(inner, member.stream.read(_BLOCK), member.stream):
                yield mail, member.fraction_read()


def in_stream(name: str, head: bytes, stream: IO[bytes]) -> Iterator[RawMail]:
    start = head.lstrip(_BEFORE_ENVELOPE)
    if not (start.startswith(b"From ") and starts_like_mail(start)):
        data = head + stream.read(PARSED_BYTES) if len(head) == _BLOCK else head
        yield RawMail(name, 0, _unwrapped(name, data))
        return
    pending, searched, count = bytearray(start), 0, 0
    while True:
        while found := _NEXT_MESSAGE.search(pending, searched):
            count += 1
            yield RawMail(name, count, _ESCAPED_FROM.sub(b"\n", pending[: found.start() + 1]))
            del pending[: found.start() + 1]
            searched = 0
        if len(head) < _BLOCK or not (head := stream.read(_BLOCK)):
            break
        del pending[PARSED_BYTES:-_LOOK_BACK]
        searched = max(0, len(pending) - _LOOK_BACK)
        pending += head
    yield RawMail(name, count and count + 1, _ESCAPED_FROM.sub(b"\n", pending))


def _unwrapped(name: str, data: bytes) -> bytes:
    """The message in a file that a mail program saved in its own way."""
    if data.startswith(_OUTLOOK) and name.lower().endswith((".msg", ".pst", ".ost")):
        raise InputError(f"{name} is in Outlook's own format. Export the mail as .eml or mbox.")
    if name.endswith(".emlx") and (length := _APPLE_LENGTH.match(data)):
        return data[length.end() :][: int(length[1])]
    return data
