"""What the benchmarks share: the data folder argument, and timing of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

COMPRESSWEB = (sys.executable, "-m", "compressweb")


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # peak resident memory
    output: bytes


def argument_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of benchmark corpora")
    return parser


def run_parts(description: str | None, *parts: Callable[[Path], None]) -> None:
    """Run each part on the data folder, or the one that `--only` names."""
    parser = argument_parser(description)
    parser.add_argument("--only", choices=[part.__name__ for part in parts])
    arguments = parser.parse_args()
    for part in parts:
        if arguments.only in (None, part.__name__):
            part(arguments.data)


def measure(command: Sequence[str | Path], *, runs: int = 3) -> Measurement:
    """Median time and largest memory of a command, from its start to its exit."""
    results = [_run(command) for _ in range(runs)]
    return Measurement(
        statistics.median(result.seconds for result in results),
        max(result.megabytes for result in results),
        results[-1].output,
    )


def _run(command: Sequence[str | Path]) -> Measurement:
    # A child's peak memory starts from its parent's, so a small process does the spawning.
    report, reported = os.pipe()
    started = time.perf_counter()
    timed = ["/usr/bin/time", "-f", "%M", "-o", f"/dev/fd/{reported}", *command]
    output = subprocess.run(timed, stdout=subprocess.PIPE, pass_fds=[reported], check=True).stdout
    seconds = time.perf_counter() - started
    os.close(reported)
    with os.fdopen(report) as kilobytes:
        return Measurement(seconds, int(kilobytes.read()) / 1024, output)
