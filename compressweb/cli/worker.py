"""`compressweb worker`: workers alone, for a server that runs with --no-worker."""

import signal
from argparse import ArgumentParser, Namespace

from compressweb.cli.options import whole_number
from compressweb.cli.startup import exit_on_signals, start_django


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--queue", choices=["short", "long"], help="serve only this one")
    parser.add_argument(
        "--processes", type=whole_number(1, 256), help="jobs at once in each queue (default 2 to 4)"
    )
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    start_django()

    from compressweb.jobs.models import Queue
    from compressweb.jobs.supervisor import supervising

    exit_on_signals()
    queues = [Queue(arguments.queue)] if arguments.queue else list(Queue)
    with supervising(queues, arguments.processes):
        print(f"Working on {' and '.join(queues)} jobs. Ctrl-C stops.", flush=True)
        while True:
            signal.pause()
