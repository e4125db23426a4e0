"""Labelling the articles of tests.support.texts in a browser."""

import json

from playwright.sync_api import expect

from tests.support.server import import_in_browser
from tests.support.texts import TOPICS, articles

KEYS = dict(zip(TOPICS, "1234", strict=True))
TRUTH = {row["id"]: row["label"] for row in articles()}


def start_labelling(page, name, overlap=0):
    import_in_browser(page, articles(), name)
    page.goto(f"{page.url.partition('/samples')[0]}/labelling/")
    page.get_by_label("Corpus", exact=True).select_option(label=name)
    page.get_by_label("Labels, one to a line").fill("\n".join(TOPICS))
    page.get_by_text("Advanced").click()
    page.get_by_label("Overlap").fill(str(overlap))
    page.get_by_role("button", name="Start labelling").click()
    expect(page.locator("#question")).to_be_visible()
    return page.url


def shown(page):
    return page.locator("#question:visible").get_attribute("data-id")


def answer(page):
    """Presses the right key for the document on the screen, and gives its id."""
    page.keyboard.press(KEYS[TRUTH[seen := shown(page)]])
    return seen


def stored(page, url, table):
    text = page.request.get(f"{url}results/{table}/?format=jsonl").text()
    return [json.loads(line) for line in text.splitlines()]
