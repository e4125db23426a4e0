"""Bytes to text."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from itertools import islice
from typing import cast

lazy import chardet

from compressweb.encodings import decoding_errors
from compressweb.readers.sources import Member
from compressweb.readers.table import Problem
from engine.errors import InputError

# A file may really hold U+FFFD. So a failure to decode is marked with one of the noncharacters that
# Unicode keeps for programs' own use, until its row is known and can be reported.
FAILED = "\ufde7"
MARK_FAILURES = "compressweb-mark"  # for `errors=`
codecs.register_error(MARK_FAILURES, lambda error: (FAILED, cast(UnicodeDecodeError, error).end))

_SAMPLE_BYTES = 2**17
_SAMPLE_LINES = 200
_JAPANESE_SHIFT = b"\x1b$"  # ISO-2022-JP is written in ASCII's bytes
# Each rare encoding that is allowed makes the guess at a short text worse.
_IN_USE = """ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le
    iso8859-1 iso8859-2 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 koi8-r koi8-u
    cp874 gb18030 big5hkscs cp932 shift_jis_2004 euc_jis_2004 iso2022_jp_2 iso2022_jp_2004
    iso2022_jp_ext cp949"""
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252"}  # for what lies beyond the sample


def guess_encoding(member: Member) -> str:
    sample = member.head(_SAMPLE_BYTES)
    # Plain ASCII says nothing yet: the first other byte may come much later.
    if sample.isascii() and b"\0" not in sample and _JAPANESE_SHIFT not in sample:
        lines = iter(partial(member.stream.readline, _SAMPLE_BYTES), b"")
        sample = b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))
    return _detect(sample, member) if sample else "utf-8"


def is_doubtful(guess: str | None) -> bool:
    """Unicode shows in the bytes, but any other encoding is a matter of statistics."""
    return bool(guess and not guess.startswith("utf"))


def _detect(sample: bytes, member: Member) -> str:
    found = chardet.detect(
        sample, include_encodings=_IN_USE.split(), prefer_superset=False, compat_names=False
    )
    if not found["encoding"] and b"\0" in sample and (rest := sample.replace(b"\0", b"")):
        return _detect(rest, member)  # stray NULs are dropped, so they do not make a file binary
    if not found["encoding"]:
        raise InputError(f"{member.name} holds binary data, not text.")
    return _SUPERSETS.get(found["encoding"], found["encoding"])


@contextmanager
def open_text(member: Member, encoding: str, errors: str = "replace") -> Iterator[TextIOWrapper]:
    """The member as text from its start, past any byte-order mark, with Unix line ends."""
    member.stream.seek(0)
    with decoding_errors(encoding, member.name):
        text = TextIOWrapper(member.stream, encoding, errors)
        try:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
        finally:
            if not member.stream.closed:
                text.detach()


def unmarked(text: str) -> str:
    return text.replace(FAILED, "\ufffd")


def decoding_failure(file: str, line: int, encoding: str, unit: str = "line") -> Problem:
    reason = f"kept, with \ufffd for what could not be read as {encoding}"
    return Problem(file, line, reason, unit, kept=True)


def bounded_lines(text: TextIOWrapper, member: Member, longest: int) -> Iterator[str]:
    """The lines of `text`, without ever holding one past the limit."""
    while line := text.readline(longest):
        if len(line) == longest:
            raise InputError(f"{member.name} has a line of over {longest:,} characters.")
        yield line
