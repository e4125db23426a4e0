"""When Plotly is loaded, and what a chart does once it is drawn."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.support.server import import_in_browser, wait_until
from tests.support.texts import articles, as_csv


def test_plotly_is_loaded_while_an_import_waits_to_be_confirmed(page):
    assert not page.evaluate("'Plotly' in window")
    file = {"name": "waiting.csv", "mimeType": "text/csv", "buffer": as_csv(articles(5))}
    page.set_input_files("input[type=file]", file)
    expect(page.get_by_role("button", name="Discard")).to_be_visible()
    wait_until(lambda: page.evaluate("'Plotly' in window"))
    page.get_by_role("button", name="Discard").click()


def test_the_bars_of_a_timeline_fit_the_dates_in_view(page):
    months = [1] * 30 + [3] * 4 + [4] * 2
    dated = zip(articles(), months, strict=False)
    import_in_browser(page, [row | {"date": date(2020, month, 9)} for row, month in dated], "bars")
    page.get_by_role("link", name="Timeline", exact=True).click()
    page.get_by_label("Period").select_option("month")
    page.get_by_role("button", name="Make the timeline").click()
    expect(page.locator(".story").first).to_be_visible()
    expect(page.locator(".job")).to_have_count(0)
    page.goto(f"{page.url}?since=2020-03-01")
    expect(page.locator(".annotation").first).to_be_visible()
    top = page.locator(".chart").evaluate("(chart) => chart.layout.yaxis2.range[1]")
    assert top == pytest.approx(4, rel=0.1)

    page.locator(".nsewdrag").first.dblclick(position={"x": 5, "y": 5}, force=True)
    expect(page.locator("#stories h3").first).to_have_text("January 2020")
    expect(page).not_to_have_url(re.compile("since|until"))
