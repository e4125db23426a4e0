"""Serves `isolation`. A request is a line of JSON, then the bytes of the file.

The answer is a line for each value, an empty line, and a line with the fault: "" if there was none.
"""

import resource
import signal
import sys
from contextlib import suppress
from importlib import import_module

import orjson

from compressweb.readers import limits
from engine.errors import InputError


def _run(parser: str, size: int, seconds: float, arguments: list[str]) -> str:
    data, room = requests.read(size), limits.unpacked_bytes(size)
    parse = import_module(f"{__package__}.{parser}").parse
    # With no handler the signal ends the process, even inside C and even if the parent has gone.
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        for value in parse(data, *arguments):
            room -= answers.write(orjson.dumps(value, str, orjson.OPT_APPEND_NEWLINE))
            if room < 0:
                return "unpacks to more than is allowed for its size"
    except InputError as error:
        return str(error)
    except MemoryError:
        return "needs too much memory to read"
    except Exception as error:  # each library has its own kinds
        return f"is damaged, or is not what its name says ({str(error)[:200]})"
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return ""


with suppress(ValueError):  # macOS has no such limit
    resource.setrlimit(resource.RLIMIT_AS, (limits.PARSER_BYTES, limits.PARSER_BYTES))
requests = sys.stdin.buffer
with open(sys.stdout.fileno(), "wb", 2**16, closefd=False) as answers:
    for request in requests:
        answers.write(b"\n%s\n" % orjson.dumps(_run(*orjson.loads(request))))
        answers.flush()
