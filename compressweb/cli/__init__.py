"""The `compressweb` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from engine.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # numpy's idle threads would otherwise spin for 2^26 cycles, at its import and after each use.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    atexit.register(gc.freeze)  # collecting garbage on the way out is wasted time
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has had enough, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail("There is not enough memory for this input.")
    return status or 0


def _run(words: list[str]) -> int | None:
    match words:
        case ["spam", "filter", "--model", model] if not model.startswith("-"):
            # This runs for every email, and argparse would take longer than judging it.
            from compressweb.spam.delivery import deliver

            return deliver(model)
    from compressweb.cli.parser import parse

    arguments = parse(words)
    status: int | None = arguments.run(arguments)
    return status


def _fail(message: str) -> int:
    print("compressweb:", *message.split(), file=sys.stderr)
    return 1
