"""Raw mail to the text that the filter reads: the header, then the decoded text parts."""

import re
from collections.abc import Iterator
from contextlib import suppress
lazy from email import message_from_bytes  # slow to import, and seldom needed

from fast_mail_parser import ParseError, parse_email, parse_email_tree, walk

from engine.models.batch import as_bytes
from engine.spam.message import Message

PARSED_BYTES = 2 * 2**20  # of a raw message
KEPT_BYTES = 100_000  # of its header, and of its decoded body

_REST_OF_FIELD = rb".*(?:\n[ \t].*)*+"
_FIELD = re.compile(rb"[!-9;-~]{1,200}:")
_FIELDS = re.compile(rb"(?:%b%b(?:\n|\Z))*+" % (_FIELD.pattern, _REST_OF_FIELD))
# What earlier filters and mail programs have added gives the class away, and differs by copy.
_ADDED_FIELD = re.compile(
    rb"\n(?:status|content-length|x-(?:"
    rb"[\w-]{0,60}?(?:spam|junk|scanner|phish|bayes)[\w-]*|(?:bogosity|compressweb|crm114|mozilla"
    rb"|gmail-label|gm-|keywords|status|label|uid|imap|evolution|folder|forefront|barracuda"
    rb"|proofpoint|pmx|sieve|text-classification|yahoofiltered|icloud-hme|microsoft-antispam"
    rb"|ms-exchange-organization-[ps]cl|apple-(?:action|movetofolder))[\w-]*))[ \t]*:"
    + _REST_OF_FIELD,
    re.IGNORECASE,
)
_READABLE_FIELD = re.compile(rb"(\n(?:subject|from):)(%b)" % _REST_OF_FIELD, re.IGNORECASE)
_SUBJECT_TAG = re.compile(
    rb"(?:[\[{(<]|(?<!\*)\*++) ?(?:(?:possible|probable|probably|suspected|likely) )?"
    rb"(?:spam|junk|bulk|unsure)(?![a-z])[ \d.:=/?%+()-]{0,20}(?:[\]})>]|\*+):? ?|(?<=^ )spam: ",
    re.IGNORECASE,
)
_TYPE_FIELD = re.compile(rb"content-type:" + _REST_OF_FIELD, re.IGNORECASE)
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]{1,40})""", re.IGNORECASE)

Part = tuple[bytes, str]  # its bytes and its Content-Type


def decode(raw: bytes | str, *, mime: bool = True) -> Message:
    """Any bytes or text give a message. Whatever cannot be decoded is read as it stands.

    `mime=False` is for the `text` of a message, whose body is decoded whatever its header says.
    """
    data = as_bytes(raw)[:PARSED_BYTES].removeprefix(b"\xef\xbb\xbf")
    if b"\n" not in data:  # as old Macs saved it
        data = data.replace(b"\r", b"\n")
    header, body = _split(without_envelope(_unix(data).lstrip(b"\n")))
    parts = [(body, "")]
    if mime and _needs_parsing(header.lower(), body):
        whole = header + b"\n" + body
        parts = _parts(whole) or _parts_leniently(whole) or parts
    # Text that was pasted has no charset left, unless a transfer encoding has kept its bytes.
    pasted = isinstance(raw, str) and not body.isascii()
    texts = [_utf8(content, "" if pasted else kind) for content, kind in parts]
    return Message(_readable(header), _kept(_unix(b"\n".join(texts))).rstrip())


def without_envelope(raw: bytes) -> bytes:
    """The message after the `From ` line that mailboxes and procmail put first."""
    if raw.startswith(b"From ") and _FIELD.match(raw, start := raw.find(b"\n") + 1):
        return raw[start:]
    return raw


def starts_like_mail(raw: bytes) -> bool:
    return bool(_FIELD.match(without_envelope(raw)))


def _unix(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def _split(data: bytes) -> tuple[bytes, bytes]:
    fields = _FIELDS.match(data)
    end = fields.end() if fields else 0
    if end and data[end : end + 1] != b"\n":
        # Either the body follows with no blank line, or a broken line interrupts the header.
        blank = data.find(b"\n\n", end) + 1
        lines = data[end:blank].splitlines()
        if 2 * sum(bool(_FIELD.match(line)) for line in lines) >= len(lines) > 0:
            end = blank
    return data[:end], data[end:].removeprefix(b"\n")


def _needs_parsing(header: bytes, body: bytes) -> bool:
    """Not for what is plainly one part of ASCII text, which is a good share of all mail."""
    if b"base64" in header or b"quoted-printable" in header:
        return True
    types = header.count(b"content-type")
    return bool(types) and (types > header.count(b"content-type: text/") or not _is_plain(body))


def _is_plain(content: bytes) -> bool:
    """ISO-2022 and UTF-16 text can be all ASCII bytes too, but has escapes or zeros."""
    return content.isascii() and b"\x1b" not in content and b"\0" not in content


def _parts(raw: bytes) -> list[Part] | None:
    """The text parts, or None where this fast but strict parser would lose some."""
    parts, eight_bit = [], not raw.isascii()
    try:
        for part in walk(parse_email_tree(raw, mode="lazy")):
            if part.content_type.startswith("multipart/") and not part.children:
                return None
            if part.content_type.startswith("text/") or "/" not in part.content_type:
                fields = {name.lower(): values[0] for name, values in part.headers.items()}
                encoding = fields.get("content-transfer-encoding", "")
                if "quoted" in encoding.lower() and eight_bit:
                    return None
                parts.append((part.content or b"", fields.get("content-type", "")))
    except ParseError:
        return None
    return parts or [(b"", "")]


def _parts_leniently(raw: bytes) -> list[Part]:
    # This parser's time grows with lines times their depth, and with a type's length squared.
    start = raw[: 2 * KEPT_BYTES]
    types = _TYPE_FIELD.findall(start.replace(b"\r", b"\n"))
    if len(types) > 50 or sum(map(len, types)) > 5000:
        return []

    def parts() -> Iterator[Part]:
        for part in message_from_bytes(start).walk():
            content = part.get_payload(decode=True)
            if isinstance(content, bytes) and part.get_content_maintype() in ("text", "multipart"):
                yield content, str(part["Content-Type"])

    try:
        return list(parts())
    except RecursionError, LookupError, TypeError, ValueError:
        return []


def _utf8(content: bytes, content_type: str = "") -> bytes:
    content = content[: 4 * KEPT_BYTES]
    if _is_plain(content):
        return content
    charset = _CHARSET.search(content_type)
    if charset and not re.search("ascii|punycode|idna|escape", charset[1], re.IGNORECASE):
        with suppress(LookupError, ValueError):
            return content.decode(charset[1], "replace").encode(errors="replace")
    try:
        return content.decode().encode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            return content[: error.start]
        return content.decode("cp1252", "replace").encode()


def _readable(header: bytes) -> bytes:
    text = _ADDED_FIELD.sub(b"", b"\n" + _utf8(header[:KEPT_BYTES]).rstrip(b"\n"))
    text = _READABLE_FIELD.sub(_readable_field, text)[1:]
    return text and text + b"\n\n"


def _readable_field(field: re.Match[bytes]) -> bytes:
    value = field[2]
    if b"=?" in value:
        with suppress(ParseError):
            words = parse_email(b"Subject:" + value + b"\n\n", mode="metadata").subject
            value = b" " + b" ".join(words.encode().splitlines())
    return field[1] + _SUBJECT_TAG.sub(b"", value)


def _kept(text: bytes) -> bytes:
    return text[:KEPT_BYTES].decode(errors="ignore").encode() if len(text) > KEPT_BYTES else text
