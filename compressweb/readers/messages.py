"""Mail as documents, through the spam filter's reader: the subject is the title."""

import re
from collections.abc import Iterator

from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem, Row, Table
from compressweb.readers.whole_files import COLUMNS
lazy from compressweb.readers.parsers.html import read_page
lazy from compressweb.spam.decoding import KEPT_BYTES, decode
lazy from compressweb.spam.mailboxes import in_stream

_FIELD = re.compile(rb"(?im)^(from|subject|to|date|received|message-id|mime-version|return-path):")
_WRITTEN_BY_PROGRAMS = {b"received", b"message-id", b"mime-version", b"return-path"}
_START = re.compile(rb"(From [^\n]*\n)?[\w-]{1,80}:")
_HTML = re.compile(r"(?im)^[ \t]*<(!doctype|html|head|body|meta|div|table|p|font|center)\b")
_HEAD_BYTES = 2**16


def is_mail(member: Member) -> bool:
    """Notes also start with "From:" and "Subject:", so a .txt file needs more proof."""
    if not _START.match(head := member.head(2**13)):
        return False
    header = re.split(rb"\n\r?\n", head, maxsplit=1)[0]
    fields = {name.lower() for name in _FIELD.findall(header)}
    return bool(fields & _WRITTEN_BY_PROGRAMS) or (len(fields) > 1 and member.suffix != ".txt")


def read_messages(member: Member, options: ReadOptions) -> Iterator[Table]:
    def rows() -> Iterator[Row | Problem]:
        member.stream.seek(0)
        for mail in in_stream(member.name, member.stream.read(_HEAD_BYTES), member.stream):
            message = decode(mail.data)
            if len(message.body) > KEPT_BYTES - 100:
                reason = f"kept, but only its first {KEPT_BYTES:,} bytes of text"
                yield Problem(member.name, mail.number, reason, "message", kept=True)
            cells: dict[str, object] = {"file": mail.name, "title": message.field("subject")}
            cells["text"] = _readable(message.body.decode(), message.field("content-type").lower())
            cells |= {
                name: text for name in ("date", "from", "to") if (text := message.field(name))
            }
            yield mail.number, cells

    yield Table(rows, None, COLUMNS, "message")


def _readable(body: str, content_type: str) -> str:
    """The plain version of a message that has two, or else the words of its HTML."""
    if "html" in content_type and "multipart" not in content_type:
        return read_page(body)["text"]
    if "multipart" in content_type and (page := _HTML.search(body)):
        return body[: page.start()].strip() or read_page(body)["text"]
    return body.strip("\n")
