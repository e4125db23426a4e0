"""Bytes to text."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from itertools import islice

from compressweb.encodings import decoding_errors
from compressweb.readers.sources import Member
from engine.errors import InputError

UNREADABLE = "\ufffd"  # stands for each byte that the encoding does not have

_SAMPLE_BYTES = 2**17
_SAMPLE_LINES = 200


def guess_encoding(member: Member) -> str:
    sample = member.head(_SAMPLE_BYTES)
    # Plain ASCII says nothing yet: the first other byte may come much later.
    if sample.isascii() and b"\0" not in sample and b"\x1b" not in sample:
        lines = iter(partial(member.stream.readline, _SAMPLE_BYTES), b"")
        sample = b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))
    return _detect(sample, member) if sample else "utf-8"


def _detect(sample: bytes, member: Member) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(sample, encoding_era=era, prefer_superset=False, compat_names=False)
    if not found["encoding"] and b"\0" in sample and (rest := sample.replace(b"\0", b"")):
        return _detect(rest, member)  # stray NULs are dropped, so they do not make a file binary
    if not found["encoding"]:
        raise InputError(f"{member.name} holds binary data, not text.")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


@contextmanager
def open_text(member: Member, encoding: str) -> Iterator[TextIOWrapper]:
    """The member as text from its start, past any byte-order mark, with Unix line ends."""
    member.stream.seek(0)
    with decoding_errors(encoding, member.name):
        text = TextIOWrapper(member.stream, encoding, errors="replace")
        try:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
        finally:
            if not member.stream.closed:
                text.detach()


def bounded_lines(text: TextIOWrapper, member: Member, longest: int) -> Iterator[str]:
    """The lines of `text`, without ever holding one past the limit."""
    while line := text.readline(longest):
        if len(line) == longest:
            raise InputError(f"{member.name} has a line of over {longest:,} characters.")
        yield line
