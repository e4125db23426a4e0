"""From a key press to the next document, while three people label 50,000 texts in Chromium."""

import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import orjson
from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, open_link
from benchmarks.harness import argument_parser
from benchmarks.server import serving
from compressweb.readers import ReadOptions, read

POOL = 50_000
CORPORA = {"post": "20ng-18828", "story": "reuters21578", "event": "wikipedia-events-2025-2026"}
PEOPLE, KEYS_EACH, SECONDS_BETWEEN_KEYS = 3, 100, 0.5
# A key counts until the frame after another document is in the page. X does nothing, and so shows
# what the browser and the machine cost by themselves.
_STOPWATCH = """() => {
  Object.assign(window, { waits: [], idle: [] });
  const question = document.getElementById("question");
  addEventListener("keydown", (event) => {
    const before = question.dataset.id;
    const inert = event.key === "x";
    const look = () => !inert && (question.hidden || question.dataset.id === before)
      ? requestAnimationFrame(look)
      : setTimeout(() => (inert ? idle : waits).push(performance.now() - event.timeStamp));
    requestAnimationFrame(look);
  }, true);
}"""
_SAVES = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith("/sync/")).map(({ duration }) => duration)"""
_TIMINGS = {"key to next document": "waits", "key that does nothing": "idle", "saving": _SAVES}


def write_pool(data: Path, path: Path) -> None:
    """A document's id starts with the key that labels it: which corpus it is from."""
    rows = (
        {"id": f"{key}-{number}", "text": document.content}
        for key, name in enumerate(CORPORA.values(), 1)
        for number, document in enumerate(
            read(data / f"{name}.jsonl.xz", ReadOptions(), on_problem=print)
        )
        if document.content.strip()
    )
    path.write_bytes(b"\n".join(map(orjson.dumps, islice(rows, POOL))))


def start_project(page: Page, pool: Path) -> None:
    page.set_input_files("input[type=file]", pool)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/samples/*/")
    page.locator(".job").wait_for(state="detached")
    page.get_by_role("link", name="Label", exact=True).click()
    page.fill("[name=labels]", "\n".join(CORPORA))
    page.get_by_role("button", name="Start labelling").click()
    page.wait_for_selector("#question")


def invite(browser: Browser, owner: Page, name: str) -> Page:
    project = owner.url
    owner.get_by_role("link", name="Invite colleagues").click()
    owner.get_by_role("button", name="Share").click()
    page = open_link(browser, owner.get_by_text("/join").inner_text())
    owner.goto(project)
    page.fill("[name=username]", name)
    for field in page.locator("[type=password]").all():
        field.fill("seven quiet harbours")
    page.get_by_role("button", name="Join").click()
    return page


def label(people: list[Page]) -> int:
    """Gives how many of the questions the model had chosen."""
    chosen = 0
    for page in people:
        page.wait_for_selector("#question")
        page.evaluate(_STOPWATCH)
    for page in people * KEYS_EACH:
        due = time.monotonic() + SECONDS_BETWEEN_KEYS / PEOPLE
        page.keyboard.press("x")
        time.sleep(SECONDS_BETWEEN_KEYS / PEOPLE / 2)
        chosen += "typical" in page.inner_text("#why")
        page.keyboard.press(str(page.get_attribute("#question:visible", "data-id"))[0])
        time.sleep(max(0, due - time.monotonic()))
    for page in people:
        page.get_by_text(f"labelled {KEYS_EACH}. All saved.").wait_for()
    return chosen


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    with TemporaryDirectory() as folder, chromium() as browser:
        write_pool(data, pool := Path(folder) / "pool.jsonl")
        with serving() as server:
            start_project(owner := open_link(browser, server.link), pool)
            people = [owner, *(invite(browser, owner, f"person{n}") for n in range(1, PEOPLE))]
            print(f"{label(people)} of {PEOPLE * KEYS_EACH} questions were chosen by the model")
            for name, script in _TIMINGS.items():
                times: Any = np.concatenate([page.evaluate(script) for page in people])
                median, high = np.percentile(times, [50, 95])
                print(f"{name}: median {median:.0f} ms, 95th percentile {high:.0f} ms")


if __name__ == "__main__":
    main()
