"""A real server on a scratch data folder, and a client of its REST API."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import requests

from benchmarks.harness import COMPRESSWEB, Measurement

_POLL_SECONDS = 0.03
_ACTIVE = ("queued", "running", "waiting")


class Server:
    def __init__(self, link: str, pid: int, environment: dict[str, str]) -> None:
        self.link, self.address = link, link.partition("/sign-in")[0]
        self.environment, self._process = environment, psutil.Process(pid)
        self._pages, self._api = requests.Session(), requests.Session()
        self._pages.trust_env = self._api.trust_env = False
        (csrf, *_) = re.findall('"csrfmiddlewaretoken" value="(.*?)"', self._pages.get(link).text)
        form = {"name": "Benchmark", "csrfmiddlewaretoken": csrf}
        page = self._pages.post(f"{self.address}/account/tokens/", form).text
        (token,) = re.findall('id="secret">(.*?)<', page)
        self._api.headers["Authorization"] = f"Bearer {token}"

    def fetch(self, path: str) -> bytes:
        """A page or a download, without a browser."""
        return _accepted(self._pages.get(self.address + path)).content

    def get(self, route: str, **query: Any) -> Any:
        """What the API answers: parsed if it is JSON, and otherwise bytes."""
        response = _accepted(self._api.get(f"{self.address}/api/{route}", params=query))
        is_json = response.headers["Content-Type"].startswith("application/json;")
        return response.json() if is_json else response.content

    def post(self, route: str, **body: Any) -> Any:
        return _accepted(self._api.post(f"{self.address}/api/{route}", json=body)).json()

    def upload(self, route: str, **paths: Path) -> Any:
        with ExitStack() as stack:
            files = {field: stack.enter_context(path.open("rb")) for field, path in paths.items()}
            return _accepted(self._api.post(f"{self.address}/api/{route}", files=files)).json()

    def finish(self, job: dict[str, Any]) -> str:
        """Wait for a job, and give the id of what it made."""
        started = time.perf_counter()
        while job["state"] in _ACTIVE:
            # Each question takes time from the job, so a long one is timed to a fiftieth.
            time.sleep(max(_POLL_SECONDS, (time.perf_counter() - started) / 50))
            job = self.get(f"jobs/{job['id']}")
        if job["state"] != "done":
            raise SystemExit(f"{job['title']}: {job['state']}. {job['error']}")
        return str(job["subject"])

    def preview(self, file: Path) -> str:
        upload = self.upload("uploads", files=file)
        self.finish(upload["job"])
        return str(upload["id"])

    def import_upload(self, upload: str) -> str:
        return self.finish(self.post(f"uploads/{upload}/import"))

    def wait_until_idle(self) -> None:
        """For what a job leaves running, such as the search index after an import."""
        while any(job["state"] in _ACTIVE for job in self.get("jobs")):
            time.sleep(_POLL_SECONDS)

    def measure(self, action: Callable[[], object]) -> Measurement:
        """The time of `action`, and the most memory that a process of the server held meanwhile."""
        self.wait_until_idle()
        with watching(lambda: _largest_megabytes(self._process), every=0.05) as sizes:
            started = time.perf_counter()
            action()
            seconds = time.perf_counter() - started
        return Measurement(seconds, max(sizes))


@contextmanager
def serving(*options: str, **variables: str) -> Iterator[Server]:
    command = [*COMPRESSWEB, "serve", "--no-browser", "--port", "0", *options]
    with TemporaryDirectory() as home:
        inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        environment = inherited | {"COMPRESSWEB_HOME": home} | variables
        with running(*command, environment=environment) as process:
            link = next(line.strip() for line in process.stdout or () if "://" in line)
            yield Server(link, process.pid, environment)


@contextmanager
def running(
    *command: str, environment: dict[str, str] | None = None
) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def watching(gauge: Callable[[], float], *, every: float) -> Iterator[list[float]]:
    """Reads `gauge` from another thread for as long as the block runs."""
    readings, done = [gauge()], False

    def watch() -> None:
        while not done:
            time.sleep(every)
            readings.append(gauge())

    with ThreadPoolExecutor(1) as thread:
        watcher = thread.submit(watch)
        try:
            yield readings
        finally:
            done = True
        watcher.result()


def _largest_megabytes(server: psutil.Process) -> float:
    largest = 0
    for process in [server, *server.children(recursive=True)]:  # workers come and go
        with suppress(psutil.NoSuchProcess):
            largest = max(largest, process.memory_info().rss)
    return largest / 2**20


def _accepted(response: requests.Response) -> requests.Response:
    if not response.ok:
        raise SystemExit(f"{response.url} answered {response.status_code}: {response.text[:500]}")
    return response
