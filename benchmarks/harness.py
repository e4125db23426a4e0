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
from tempfile import NamedTemporaryFile, TemporaryFile

COMPRESSWEB = (str(Path(sys.executable).with_name("compressweb")),)


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # peak resident memory
    output: bytes = b""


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


def measure(
    command: Sequence[str | Path], *, runs: int | None = None, stdin: Path | None = None
) -> Measurement:
    """A command, from its start to its exit."""
    return repeated(lambda: _run(command, stdin), runs)


def repeated(run: Callable[[], Measurement], runs: int | None = None) -> Measurement:
    """The median time and the largest memory. Unless `runs` is given, quick things get more."""
    results = [run()]
    if runs is None:
        runs = 9 if results[0].seconds < 0.25 else 3 if results[0].seconds < 2 else 1
    results += [run() for _ in range(runs - 1)]
    return Measurement(
        statistics.median(result.seconds for result in results),
        max(result.megabytes for result in results),
        results[-1].output,
    )


def _run(command: Sequence[str | Path], stdin: Path | None) -> Measurement:
    # A child's peak memory starts from its parent's, so a small process does the spawning.
    with NamedTemporaryFile() as report, TemporaryFile() as output:
        timed = ["/usr/bin/time", "-f", "%M", "-o", report.name, *command]
        with (stdin or Path(os.devnull)).open("rb") as given:
            started = time.perf_counter()
            process = subprocess.run(timed, stdin=given, stdout=output, stderr=subprocess.PIPE)
            seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{process.stderr.decode()}")
        output.seek(0)
        return Measurement(seconds, int(report.read()) / 1024, output.read())
