"""The `compressweb` command.

A subcommand is a module here with `configure(parser)`, which adds its arguments and sets the
default `run` to a function of them. Only the chosen module is imported.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from engine import VERSION
from engine.errors import InputError

COMMANDS = {
    "serve": "run the web application (the default)",
    "link": "print a new sign-in link",
    "worker": "run workers without the web server",
    "backup": "write everything that is stored to one file",
    "restore": "load a backup",
    "read": "show the documents that a file holds",
    "sample": "pick the documents that best stand for a corpus",
    "timeline": "pick what was new in each period of a dated corpus",
    "cluster": "sort documents into groups",
    "classify": "train, use and evaluate a categoriser",
    "label": "simulate active learning on labelled files",
    "spam": "train, use and evaluate a spam filter",
    "stress": "mark word stress, or train and evaluate a model of it",
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    arguments = _parser(words[0]).parse_args(words)
    try:
        status: int | None = arguments.run(arguments)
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


def _parser(chosen: str) -> Parser:
    parser = Parser(prog="compressweb", description="Mine text with data compression models.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            import_module(f"{__name__}.{name}").configure(command)
    return parser


def _fail(message: str) -> int:
    print("compressweb:", *message.split(), file=sys.stderr)
    return 1
