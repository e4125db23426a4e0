"""Marking a message on its way to the mailbox."""

import os
import re
import sys

lazy from engine.spam.verdicts import Judgement

_OUR_FIELD = re.compile(rb"^x-compressweb[ \t]*:.*(?:\n[ \t].*)*+\n?", re.IGNORECASE | re.MULTILINE)
# A mailbox needs its envelope line first, and a stray continuation would become part of our field.
_PREAMBLE = re.compile(rb"(?:From (?![ \t]*:).*\n(?:>From .*\n)*+)?(?:[ \t].*\n)*+")


def deliver(model: str) -> int:
    """Copy a message from standard input to standard output, stamped. Returns the exit status."""
    try:
        raw = sys.stdin.buffer.read()
        from compressweb.spam.filter import SpamFilter  # this too can fail, as during an upgrade

        marked = stamp(raw, SpamFilter(model).judge(raw))
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.write(marked)
    except Exception as error:  # whatever the fault, the message must come round again
        print("compressweb:", *(str(error) or repr(error)).split(), file=sys.stderr)
        return os.EX_TEMPFAIL
    return 0


def stamp(raw: bytes, judgement: Judgement) -> bytes:
    """The message with our field first in its header, in place of any it had, and every other
    byte as it was."""
    start = preamble.end() if (preamble := _PREAMBLE.match(raw)) else 0
    ending = b"\r\n" if raw[: raw.find(b"\n", start) + 1].endswith(b"\r\n") else b"\n"
    # Among LF line ends, a line holding only CR does not end the header for procmail.
    blank = re.compile(rb"(?m)^\r?\n" if ending == b"\r\n" else rb"(?m)^\n").search(raw, start)
    end = blank.start() if blank else len(raw)
    field = f"X-Compressweb: {judgement.verdict}; score={judgement.score:.4f}".encode() + ending
    return raw[:start] + field + _OUR_FIELD.sub(b"", raw[start:end]) + raw[end:]
