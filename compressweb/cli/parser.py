"""The subcommands, and their arguments.

A subcommand is a module here with `configure(parser)`, which adds its arguments and sets the
default `run` to a function of them. Only the chosen module is imported.
"""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import Any, NoReturn

from engine import VERSION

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
    def __init__(self, **options: Any) -> None:
        options["color"] = False  # colours are slow to import
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def parse(words: list[str]) -> Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    name, *rest = words
    if name not in COMMANDS:
        return _overview().parse_args(words)  # exits with the help, the version or an error
    parser = Parser(prog=f"compressweb {name}", description=COMMANDS[name])
    import_module(f"compressweb.cli.{name}").configure(parser)
    return parser.parse_args(rest)


def _overview() -> Parser:
    parser = Parser(prog="compressweb", description="Mine text with data compression models.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
