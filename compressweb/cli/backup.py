"""`compressweb backup`: safe while the server runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from compressweb.cli.startup import start_django


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="such as backup.tar.gz")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    start_django()

    from compressweb.backups import back_up

    back_up(arguments.file)
    print(f"Wrote {arguments.file}. It holds every user's data, so keep it private.")
