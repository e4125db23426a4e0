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
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from compressweb.readers import limits
from compressweb.readers.sources import Member
from engine.errors import InputError


class _Own(threading.local):
    process: "subprocess.Popen[bytes] | None" = None


_own = _Own()


class Parsed:
    """What a parser yielded, kept in a file with no name."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        weakref.finalize(self, self._file.close)

    def __iter__(self) -> Iterator[Any]:
        position = 0
        while True:
            self._file.seek(position)
            if not (lines := self._file.readlines(2**16)):
                return
            position = self._file.tell()
            yield from map(orjson.loads, lines)


def parse(parser: str, member: Member, *arguments: str) -> Parsed:
    """Run `parse(path, *arguments)` of the module in `parsers` that is called `parser`."""
    if not member.size:
        raise InputError(f"{member.name} is empty.")
    seconds = limits.PARSER_SECONDS + limits.PARSER_SECONDS_A_MB * member.size / 2**20
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "source"), Path(folder, "output")
        with source.open("wb") as copy:
            member.stream.seek(0)
            shutil.copyfileobj(member.stream, copy)
        if fault := _ask([parser, str(source), str(output), seconds, arguments], seconds):
            raise InputError(f"{member.name} {fault}.")
        return Parsed(output)


def release() -> int | None:
    """End this thread's process, if it has one, and give its exit status."""
    process, _own.process = _own.process, None
    if not process:
        return None
    process.kill()
    with suppress(BrokenPipeError), process:
        pass
    return process.wait()


def _ask(request: list[object], seconds: float) -> str:
    if not _own.process or _own.process.poll() is not None:
        release()
        command = [sys.executable, "-P", "-m", "compressweb.readers.parsers"]
        pipe = subprocess.PIPE
        _own.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    assert _own.process.stdin
    assert _own.process.stdout
    _own.process.stdin.write(orjson.dumps(request) + b"\n")
    _own.process.stdin.flush()
    if answer := _own.process.stdout.readline():
        return str(orjson.loads(answer))
    if release() == -signal.SIGALRM:
        return f"took over {seconds:.0f} seconds to read"
    return "is damaged, or needs too much memory to read"
