"""Chromium, and waiting for what a person waits for."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

_SETTLED = """() => document.readyState === "complete" && !document.querySelector(".job")
  && [...document.querySelectorAll(".chart")].every((chart) => chart.querySelector("svg"))"""
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_PASTE = """([field, text]) => new Promise((done) => {
  document.addEventListener("htmx:afterSwap", done, { once: true });
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}).then(() => {})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def open_link(browser: Browser, link: str) -> Page:
    page = browser.new_context().new_page()
    page.set_default_timeout(600_000)
    page.goto(link)
    return page


def settle(page: Page) -> None:
    """Wait until the page's jobs have ended and its charts are drawn."""
    page.wait_for_function(_SETTLED, polling=10)
    page.evaluate(_PAINTED)
    if errors := page.locator(".notice.error:visible").all_inner_texts():
        raise SystemExit(f"{page.url}: {errors}")


def visit(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)


def press(page: Page, button: str, **files: Path) -> None:
    """Send a form, with files for its fields, and wait for the result."""
    for field, path in files.items():
        page.set_input_files(f"[name={field}]", path)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()
    settle(page)


def drop(page: Page, path: Path) -> None:
    """Give a file to a form that sends itself."""
    with page.expect_navigation():
        page.set_input_files("input[type=file]", path)
    settle(page)


def paste(page: Page, text: str) -> None:
    """Put a text in the page's box, and wait until the answer is painted."""
    page.evaluate(_PASTE, [page.query_selector("textarea"), text])
    page.evaluate(_PAINTED)
