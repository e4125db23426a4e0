"""Start-up, which has no size."""

import sys
import time
from pathlib import Path

from benchmarks.harness import Measurement, repeated
from benchmarks.server import serving
from benchmarks.wide.bench import API, Bench
from benchmarks.wide.inputs import SMALL


def start_up(at: Bench) -> None:
    if at.sizes != SMALL:
        return
    at.task = "Start: --help, or import PPM"
    at.command("--help")
    at.python("from compressweb import PPM")
    at.peer("Python alone", sys.executable, "-c", "pass")

    at.task = "Start a new server, finish a job"
    at.keep(API, repeated(_first_job))

    at.task = "Open the home page"
    at.visit("/")


def _first_job() -> Measurement:
    started = time.perf_counter()
    with serving() as server:
        job = server.measure(lambda: server.preview(Path("one.jsonl")))
        return Measurement(time.perf_counter() - started, job.megabytes)
