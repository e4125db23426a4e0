"""Times a paste and a correction through HTTP, on a filter trained from an upload."""

import os
import random
import re
import statistics
import subprocess
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from benchmarks.harness import COMPRESSWEB, argument_parser

_PASTES, _CORRECTIONS = 200, 20


class Browser:
    def __init__(self, link: str, server: psutil.Process) -> None:
        self.server = server
        self.address, self.session = link.partition("/sign-in")[0], requests.Session()
        self.session.trust_env = False
        token = re.search('"X-CSRFToken": "(.*?)"', self.session.get(link).text)
        assert token
        self.session.headers["X-CSRFToken"] = token[1]

    def finish(self, path: str, data: dict[str, str], files: dict[str, Path], doing: str) -> str:
        """Submit a form and wait for its job. Gives the address of the result."""
        started = time.perf_counter()
        uploads = {field: (file.name, file.read_bytes()) for field, file in files.items()}
        page = self.session.post(self.address + path, data, files=uploads)
        while 'class="job"' in page.text:
            time.sleep(0.1)
            page = self.session.get(page.url)
        assert '<p class="notice error"' not in page.text, page.text
        print(f"{doing:<44}{time.perf_counter() - started:7.1f} s")
        return page.url

    def milliseconds(self, url: str, fields: dict[str, str], expected: str) -> tuple[float, float]:
        """Until the whole answer has come, and of the server's processor time."""
        headers = {"HX-Request": "true", "HX-Target": "" if "label" in fields else "verdict"}
        parts = {name: (None, value) for name, value in fields.items()}
        spent, started = sum(self.server.cpu_times()[:2]), time.perf_counter()
        page = self.session.post(url, files=parts, headers=headers)
        elapsed = time.perf_counter() - started
        assert expected in page.text, page.text
        return 1000 * elapsed, 1000 * (sum(self.server.cpu_times()[:2]) - spent)


@contextmanager
def serving() -> Iterator[Browser]:
    command = [*COMPRESSWEB, "serve", "--no-browser", "--port", "0"]
    with TemporaryDirectory() as home:
        environment = os.environ | {"COMPRESSWEB_HOME": home}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            assert server.stdout
            try:
                link = next(line.strip() for line in server.stdout if "://" in line)
                yield Browser(link, psutil.Process(server.pid))
            finally:
                server.terminate()


def some_messages(corpus: Path) -> list[str]:
    with tarfile.open(corpus) as archive:
        files = (archive.extractfile(each) for each in archive if not each.name.endswith("index"))
        messages = [file.read().decode(errors="replace") for file in files if file]
    return random.Random(0).sample(messages, _PASTES)


def report(what: str, measured: list[tuple[float, float]]) -> None:
    times, spent = zip(*measured, strict=True)
    median, high = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    print(f"{what:<44}{median:7.0f} ms median, {high:.0f} at 95%, {max(times):.0f} at most", end="")
    print(f"; mean CPU time {statistics.mean(spent):.0f} ms")


def main() -> None:
    corpus = argument_parser(__doc__).parse_args().data / "spamassassin.tar.xz"
    messages = some_messages(corpus)
    with serving() as browser:
        fields = {"name": "Benchmark", "preset": "default"}
        trained = browser.finish("/spam/filters/", fields, {"labelled": corpus}, "Upload and train")
        own, starter = trained.removesuffix("train/"), f"{browser.address}/spam/starter/"
        browser.session.get(starter)
        for what, url, extra in [
            ("Paste, starter", starter, {}),
            ("Paste, all messages learned", own, {}),
            ("Paste, static beside adaptive", own, {"compare": "on"}),
        ]:
            pastes = ({"text": text, **extra} for text in messages)
            report(what, [browser.milliseconds(url, paste, "coloured") for paste in pastes])
        times = []
        for text in messages[:_CORRECTIONS]:
            browser.milliseconds(own, {"text": text, "label": "spam"}, "coloured")
            times.append(browser.milliseconds(own, {"text": text, "label": "ham"}, "Corrected to"))
        report("Correction, all messages learned", times)
        path = own.removeprefix(browser.address) + "mailboxes/"
        browser.finish(path, {}, {"mail": corpus}, "Upload and score")
        plan = {"protocol": "online", "methods": "both", "folds": "10", "model": "ppm", "seed": "0"}
        browser.finish(
            "/spam/evaluations/", plan, {"labelled": corpus}, "Upload and evaluate both methods"
        )


if __name__ == "__main__":
    main()
