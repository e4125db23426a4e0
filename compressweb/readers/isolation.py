"""Runs the parsers of PDF, Office and HTML files in a process that can be lost.

A file that hangs or crashes its parser ends that process and is rejected alone. Otherwise the
process serves the next file too. It is a `subprocess`, since Celery's daemonic workers may not use
`multiprocessing`.
"""

import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import orjson

from compressweb.readers import limits
from compressweb.readers.sources import Member
from engine.errors import InputError


class _Own(threading.local):
    process: subprocess.Popen[bytes] | None = None


_own = _Own()


class Parsed:
    """What a parser yielded, to be gone through any number of times. Much of it is kept on disk."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(2**23)  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def __iter__(self) -> Iterator[Any]:
        position = 0
        while True:
            self.file.seek(position)
            if not (lines := self.file.readlines(2**16)):
                return
            position = self.file.tell()
            yield from map(orjson.loads, lines)


def parse(parser: str, member: Member, *arguments: str) -> Parsed:
    """Run `parse(data, *arguments)` of the module in `parsers` that is called `parser`."""
    if not member.size:
        raise InputError(f"{member.name} is empty.")
    seconds = limits.PARSER_SECONDS + limits.PARSER_SECONDS_A_MB * member.size / 2**20
    parsed = Parsed()
    try:
        answer = _ask([parser, member.size, seconds, arguments], member.stream, parsed.file)
    except BaseException:
        release()  # or the rest of this answer would be taken for the next
        raise
    if answer:
        fault = orjson.loads(answer)
    elif release() == -signal.SIGALRM:
        fault = f"took over {seconds:.0f} seconds to read"
    else:
        fault = "is damaged, or needs too much memory to read"
    if fault:
        raise InputError(f"{member.name} {fault}.")
    return parsed


def release() -> int | None:
    """End this thread's process, if it has one, and give its exit status."""
    process, _own.process = _own.process, None
    if not process:
        return None
    process.kill()
    with suppress(BrokenPipeError), process:
        pass
    return process.wait()


def _ask(request: list[object], source: IO[bytes], values: IO[bytes]) -> bytes:
    """The last line of the answer, or nothing if the process died."""
    requests, answers = _pipes()
    with suppress(BrokenPipeError):
        requests.write(orjson.dumps(request) + b"\n")
        source.seek(0)
        shutil.copyfileobj(source, requests)
        requests.flush()
    while (line := answers.readline()) not in (b"\n", b""):
        values.write(line)
    return answers.readline()


def _pipes() -> tuple[IO[bytes], IO[bytes]]:
    if not _own.process or _own.process.poll() is not None:
        release()
        command = [sys.executable, "-P", "-m", "compressweb.readers.parsers"]
        pipe = subprocess.PIPE
        _own.process = subprocess.Popen(
            command, bufsize=2**16, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
    assert _own.process.stdin
    assert _own.process.stdout
    return _own.process.stdin, _own.process.stdout
