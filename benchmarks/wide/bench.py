"""One way to time each interface."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import browser
from benchmarks.harness import COMPRESSWEB, Measurement, measure, repeated
from benchmarks.server import Server
from benchmarks.wide.inputs import Sizes

Figures = dict[tuple[str, str], Measurement]  # by task, and by interface or peer

INTERFACES = PAGE, API, COMMAND, PYTHON = "page", "API", "command", "Python"
_TIMED_CALL = """
import json, time
from pathlib import Path
{setup}
started = time.perf_counter()
{statement}
print(time.perf_counter() - started)
"""
ARTICLES = """
rows = [json.loads(line) for line in open("articles.jsonl", "rb")]
texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
"""


@dataclass
class Bench:
    """Works in the folder of input files, and keeps each figure under the present `task`."""

    sizes: Sizes
    server: Server
    tab: Page
    figures: Figures
    task: str = ""

    @cached_property
    def corpus(self) -> str:
        """The id of articles.csv on the server."""
        corpus = self.server.import_upload(self.server.preview(Path("articles.csv")))
        self.server.wait_until_idle()
        return corpus

    def command(self, words: str, *, stdin: str | None = None) -> None:
        """A whole process."""
        self.keep(COMMAND, measure([*COMPRESSWEB, *shlex.split(words)], stdin=_path(stdin)))

    def peer(self, name: str, *command: str | Path, stdin: str | None = None) -> None:
        """Another program that does what the command does, also as a whole process."""
        self.keep(name, measure(command, stdin=_path(stdin)))

    def python(self, statement: str, setup: str = "") -> None:
        """The statement alone, in a new process. The memory is that of the whole process."""
        script = _TIMED_CALL.format(setup=setup, statement=statement)

        def run() -> Measurement:
            whole = measure([sys.executable, "-c", script], runs=1)
            return replace(whole, seconds=float(whole.output))

        self.keep(PYTHON, repeated(run))

    def api(self, action: Callable[[], object]) -> None:
        """From the first request to the last byte of the result."""
        self.keep(API, repeated(lambda: self.server.measure(action)))

    def page(self, start: str | None, action: Callable[[Page], object]) -> None:
        """On the page `start`, from a person's action until the result is painted."""

        def run() -> Measurement:
            if start:
                browser.visit(self.tab, self.server.address + start)
            return self.server.measure(lambda: action(self.tab))

        self.keep(PAGE, repeated(run))

    def visit(self, path: str) -> None:
        self.page(None, lambda page: browser.visit(page, self.server.address + path))

    def keep(self, interface: str, figure: Measurement) -> None:
        self.figures[self.task, interface] = figure
        print(f"  {self.task}, {interface}: {figure.seconds:.3f} s", file=sys.stderr, flush=True)


def text_of(name: str) -> str:
    return Path(name).read_text("utf-8", errors="replace")


def _path(name: str | None) -> Path | None:
    return Path(name) if name else None
