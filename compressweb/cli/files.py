"""The arguments that say how to read FILE, and reading it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from compressweb.cli.options import whole_number
from compressweb.cli.output import note
from compressweb.readers import Columns, DateOrder, Document, Guess, Problem, ReadOptions, read
from compressweb.readers.passages import SHORTEST


def add_file_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading files", "Each is guessed unless given.")
    for role in fields(Columns):
        none = "" if role.name == "text" else " ('' for none)"
        group.add_argument(f"--{role.name}", metavar="COLUMN", help=f"holds the {role.name}{none}")
    group.add_argument("--encoding", help="such as utf-8 or cp1250")
    group.add_argument("--sheet", help="the sheet of a workbook to read")
    group.add_argument(
        "--passages",
        type=whole_number(SHORTEST),
        metavar="N",
        help="cut long documents into passages of about N characters",
    )
    group.add_argument(
        "--date-order",
        type=str.lower,
        choices=[order.value for order in DateOrder],
        help="whether 1/2/2020 starts with the day or the month",
    )


def read_options(arguments: Namespace, *, dated: bool = False) -> ReadOptions:
    """Unless the command is `dated`, doubtful dates are no reason to stop it."""
    date = arguments.date if dated else ""
    columns = Columns(arguments.text, arguments.title, date, arguments.label, arguments.id)
    order = arguments.date_order and DateOrder(arguments.date_order)
    return ReadOptions(columns, arguments.encoding, order, arguments.sheet, arguments.passages)


def read_documents(arguments: Namespace, path: Path, *, dated: bool = False) -> Iterator[Document]:
    options = read_options(arguments, dated=dated)
    return read(path, options, on_problem=warn, on_guess=note_guess)


def warn(problem: Problem) -> None:
    note(f"warning: {problem}")


def note_guess(guess: Guess) -> None:
    note(f"note: {guess}. Name another with --{guess.option}.")
