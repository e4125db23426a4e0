"""How long a page with a heatmap keeps its reader waiting."""

import time

from playwright.sync_api import Page

# The frame after the read-out has answered a key, by when the colours are on the screen too.
_USABLE = """() => new Promise((done, fail) => {
  const readOut = document.querySelector(".heatmap output");
  const before = readOut.textContent;
  const key = new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true });
  document.querySelector(".coloured").dispatchEvent(key);
  if (readOut.textContent === before) fail(new Error("The heatmap did not answer a key."));
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)));
})"""


def seconds_until_usable(page: Page, url: str) -> float:
    """From asking for `url` in a signed-in page until its heatmap is drawn and answers a key."""
    page.goto("about:blank")
    started = time.perf_counter()
    page.goto(url)
    page.evaluate(_USABLE)
    return time.perf_counter() - started
