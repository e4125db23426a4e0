"""Whether two one-core workers finish a daily timeline of Reuters sooner than one.

It starts a Redis and a server of its own, and needs `redis-server`, `taskset` and two cores.
"""

import os
import socket
import sqlite3
import statistics
import time
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.harness import COMPRESSWEB, argument_parser
from benchmarks.server import Server, running, serving

_CASES = (("default", 5, 7), ("default", 20, 5), ("published", 5, 1))  # preset, stories, runs
_WORKER = (*COMPRESSWEB, "worker", "--queue", "long", "--processes", "1")


def main() -> None:
    corpus_file = argument_parser(__doc__).parse_args().data / "reuters21578.jsonl.xz"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    redis = "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""
    with (
        running(*redis),
        serving("--no-worker", REDIS_URL=f"redis://127.0.0.1:{port}/0") as server,
    ):
        with running(*COMPRESSWEB, "worker", environment=server.environment):
            corpus = server.import_upload(server.preview(corpus_file))
            server.wait_until_idle()
        one, two = (_times(server, corpus, workers) for workers in (1, 2))
    print(f"{'Seconds, from request to end':30}{'1 worker':>10}{'2 workers':>11}{'speed-up':>10}")
    for (preset, count, _), alone, shared in zip(_CASES, one, two, strict=True):
        print(f"{f'{preset}, {count} a day':30}{alone:10.2f}{shared:11.2f}{alone / shared:10.2f}")


def _times(server: Server, corpus: str, workers: int) -> list[float]:
    def seconds(preset: str, count: int) -> float:
        started = time.perf_counter()
        route = f"corpora/{corpus}/timelines"
        job = server.post(route, by="day", preset=preset, count=count)
        _wait_for_jobs(server)
        taken = time.perf_counter() - started
        server.finish(job)
        return taken

    with ExitStack() as stack:
        for core in sorted(os.sched_getaffinity(0))[:workers]:
            pinned = "taskset", "-c", str(core), *_WORKER
            stack.enter_context(running(*pinned, environment=server.environment))
        for _ in range(2):  # until every worker has started
            seconds("default", 5)
        return [
            statistics.median(seconds(preset, count) for _ in range(runs))
            for preset, count, runs in _CASES
        ]


def _wait_for_jobs(server: Server) -> None:
    """By the database. Asking the API would take CPU from two workers, and none from one."""
    path = Path(server.environment["COMPRESSWEB_HOME"], "compressweb.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        while database.execute("SELECT 1 FROM jobs_job WHERE ended IS NULL").fetchall():
            time.sleep(0.02)


if __name__ == "__main__":
    main()
