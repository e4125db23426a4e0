"""Whether two one-core workers finish a daily timeline of Reuters sooner than one.

It starts a Redis and a server of its own, and needs `redis-server`, `taskset` and two cores.
"""

import os
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.harness import COMPRESSWEB, argument_parser
from compressweb.cli.startup import start_django

_CASES = (("default", 5, 3), ("default", 20, 3), ("published", 5, 1))  # preset, stories, runs
_WORKER = (*COMPRESSWEB, "worker", "--queue", "long", "--processes", "1")


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
        free.close()
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(COMPRESSWEB_HOME=home, REDIS_URL=f"redis://127.0.0.1:{port}/0")
        start_django()
        with (
            _running("redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", home),
            _running(*COMPRESSWEB, "serve", "--no-worker", "--no-browser", "--port", "0"),
        ):
            _compare(_Api(), data / "reuters21578.jsonl.xz")


class _Api:
    """Calls the REST routes in this process, on the server's database and broker."""

    def __init__(self) -> None:
        from django.test import Client

        from compressweb.accounts.models import ApiToken, User

        token = ApiToken.mint(User.objects.create(username="benchmark"), name="benchmark")
        self._client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})

    def finish(self, path: str, data: dict[str, object]) -> dict[str, Any]:
        """Post, and wait until that job and all that it starts have ended."""
        from compressweb.jobs.models import ACTIVE, Job, State

        kind: dict[str, Any] = {} if "files" in data else {"content_type": "application/json"}
        answer: dict[str, Any] = self._client.post(f"/api/{path}", data, **kind).json()
        while Job.objects.filter(state__in=ACTIVE).exists():
            time.sleep(0.03)
        if "id" not in answer or Job.objects.exclude(state=State.DONE).exists():
            raise SystemExit(f"The job for {path} failed: {answer}")
        return answer


def _compare(api: _Api, path: Path) -> None:
    from compressweb.corpora.models import Corpus

    with _running(*COMPRESSWEB, "worker"), path.open("rb") as file:
        upload = api.finish("uploads", {"files": file})
        api.finish(f"uploads/{upload['id']}/import", {})
    route = f"corpora/{Corpus.objects.get().pk}/timelines"
    one, two = (_times(api, route, workers) for workers in (1, 2))
    print(f"{'Seconds, from request to end':30}{'1 worker':>10}{'2 workers':>11}{'speed-up':>10}")
    for (preset, count, _), alone, shared in zip(_CASES, one, two, strict=True):
        print(f"{f'{preset}, {count} a day':30}{alone:10.2f}{shared:11.2f}{alone / shared:10.2f}")


def _times(api: _Api, route: str, workers: int) -> list[float]:
    def seconds(preset: str, count: int) -> float:
        started = time.perf_counter()
        api.finish(route, {"by": "day", "preset": preset, "count": count})
        return time.perf_counter() - started

    with ExitStack() as stack:
        for core in sorted(os.sched_getaffinity(0))[:workers]:
            stack.enter_context(_running("taskset", "-c", str(core), *_WORKER))
        for _ in range(2):  # until every worker has started
            seconds("default", 5)
        return [
            statistics.median(seconds(preset, count) for _ in range(runs))
            for preset, count, runs in _CASES
        ]


@contextmanager
def _running(*command: str) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
