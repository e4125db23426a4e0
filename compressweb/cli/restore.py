"""`compressweb restore`: into SQLite or PostgreSQL, whichever this installation uses."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.startup import start_django


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="made by `compressweb backup`")
    parser.add_argument("--replace", action="store_true", help="lose the data that is here now")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    start_django()

    from compressweb.backups import restore

    restore(arguments.file, replace=arguments.replace)
    print("Restored. Everyone must sign in again; `compressweb link` prints the owner's link.")
