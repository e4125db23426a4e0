"""Answers each request on standard input with one line: the fault, or "" if there was none."""

import resource
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import orjson

from compressweb.readers import limits
from engine.errors import InputError


def _run(parser: str, source: str, output: str, seconds: float, arguments: list[str]) -> str:
    parse = import_module(f"{__package__}.{parser}").parse
    # With no handler the signal ends the process, even inside C and even if the parent has gone.
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        room = limits.unpacked_bytes(Path(source).stat().st_size)
        with Path(output).open("wb") as file:
            for value in parse(Path(source), *arguments):
                room -= file.write(orjson.dumps(value, default=str) + b"\n")
                if room < 0:
                    return "unpacks to more than is allowed for its size"
    except InputError as error:
        return str(error)
    except MemoryError:
        return "needs too much memory to read"
    except Exception as error:  # each library has its own kinds
        return f"is damaged, or is not what its name says ({str(error).replace(source, '')[:200]})"
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return ""


with suppress(ValueError):  # macOS has no such limit
    resource.setrlimit(resource.RLIMIT_AS, (limits.PARSER_BYTES, limits.PARSER_BYTES))
for request in sys.stdin.buffer:
    sys.stdout.buffer.write(orjson.dumps(_run(*orjson.loads(request))) + b"\n")
    sys.stdout.buffer.flush()
