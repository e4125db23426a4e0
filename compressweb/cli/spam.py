"""`compressweb spam`: trains, uses and evaluates a spam filter."""
# Start-up is much of their time, so each action imports what it needs when it runs.
# ruff: noqa: PTH112, PTH118

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from compressweb.cli.options import add_json_option, add_method_options, whole_number
from engine.errors import InputError
lazy from compressweb.cli.output import print_json, print_table, show_progress
lazy from compressweb.cli.spam_learning import evaluate, teach
lazy from compressweb.spam.delivery import deliver
lazy from compressweb.spam.filter import SpamFilter
lazy from compressweb.spam.mailboxes import read_messages

_MAIL = "a message, mailbox, folder or archive"
_LABELLED = "a TREC index, folders named spam and ham, a Gmail export or a labelled table"


def configure(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="ACTION", required=True)

    def command(name: str, run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
        action = commands.add_parser(name, help=summary, description=summary)
        action.set_defaults(run=run, action=name)
        if name != "evaluate":
            action.add_argument("--model", required=True, metavar="M", help="the filter's file")
        if name != "filter":
            add_json_option(action)
        return action

    train = command("train", _teach, "teach a filter, making it if it does not exist")
    forget = command("forget", _teach, "take messages out of a filter again")
    for action in train, forget:
        for label in "--spam", "--ham":
            action.add_argument(
                label, action="extend", nargs="+", default=[], metavar="PATH", help=_MAIL
            )
        action.add_argument("labelled", nargs="*", metavar="LABELLED", help=_LABELLED)
    add_method_options(train)
    train.set_defaults(preset=None)
    forget.set_defaults(preset=None, starter=False)
    train.add_argument("--starter", action="store_true", help="begin from the starter filter")
    score = command("score", _score, "give each message a score and a verdict")
    score.add_argument("paths", nargs="+", metavar="PATH", help=_MAIL)
    command("filter", _filter, "copy a message from input to output, adding X-Compressweb")
    evaluate = command("evaluate", _evaluate, "score each message, then learn it, in order")
    evaluate.add_argument("index", metavar="INDEX", help=_LABELLED)
    evaluate.add_argument("--results", metavar="F", help="write every score here, as TREC does")
    evaluate.add_argument(
        "--folds",
        type=whole_number(2, 1000),
        metavar="K",
        help="cross-validate instead; folders named part1, part2... are used as they are",
    )
    evaluate.add_argument("--compressor", choices=["ppm", "ctw", "dmc"], default="ppm")
    evaluate.add_argument("--order", type=whole_number(0, 8), help="the longest context")
    evaluate.add_argument("--static", action="store_true", help="do not adapt within a message")
    add_method_options(evaluate)
    for action in train, forget, evaluate:
        columns = action.add_argument_group("reading tables", "Each is guessed unless given.")
        for role in "text", "title", "label", "id":
            columns.add_argument(f"--{role}", metavar="COLUMN", help=f"holds the {role}")
        columns.add_argument("--encoding", help="such as utf-8 or cp1250")
        columns.add_argument("--sheet", help="the sheet of a workbook to read")
        action.set_defaults(date_order=None, passages=None)


def _filter(arguments: Namespace) -> int:
    return deliver(arguments.model)


def _score(arguments: Namespace) -> None:
    def located(path: str) -> Iterator[tuple[str, bytes]]:
        folder, own = os.path.isdir(path), os.path.split(path)[1]
        for mail in read_messages(path, progress=progress if len(arguments.paths) == 1 else None):
            inside = folder or mail.file != own
            name = os.path.join(path, mail.name) if inside else path + mail.name[len(own) :]
            yield os.fsencode(name).decode(errors="replace"), mail.data

    with show_progress() as progress:
        mail = (message for path in arguments.paths for message in located(path))
        judged = list(SpamFilter(arguments.model).judge_many(mail))
    if not judged:
        raise InputError(f"There are no messages in {', '.join(arguments.paths)}.")
    if arguments.json:
        print_json({"path": path, **judgement._asdict()} for path, judgement in judged)
    else:
        rows = ((one.verdict, f"{one.score:8.4f}", path) for path, one in judged)
        print_table(["verdict", "score", "path"], rows)


# Naming these two in `configure` would import their module for every action.
def _teach(arguments: Namespace) -> None:
    teach(arguments)


def _evaluate(arguments: Namespace) -> None:
    evaluate(arguments)
