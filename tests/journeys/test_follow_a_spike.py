"""From a spreadsheet of dated articles to the articles behind one story, as a file."""

import csv

from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.news import news
from tests.support.server import import_in_browser


def test_find_the_subjects_follow_a_spike_and_export_its_articles(page):
    import_in_browser(page, rows := news())
    expect(page.locator(".stands-for")).to_have_count(25)
    assert_accessible(page)

    page.get_by_role("link", name="Groups", exact=True).click()
    page.get_by_role("button", name="Find groups").click()
    expect(page.locator("ol.groups")).to_contain_text("Krakatoa")
    assert_accessible(page)

    page.get_by_role("link", name="Timeline", exact=True).click()
    page.get_by_label("Period").select_option("month")
    page.get_by_role("button", name="Make the timeline").click()
    expect(page.locator(".story")).to_have_count(30)
    expect(page.locator(".job")).to_have_count(0)
    page.get_by_label("Follow a word").fill("lava")
    page.get_by_label("Follow a word").press("Enter")
    expected = {row["id"] for row in rows if "lava" in row["text"]}
    spike = page.get_by_role("link", name=f"February 2020, with {len(expected)}")
    expect(spike).to_be_visible()
    assert_accessible(page)

    spike.click()
    expect(page.locator(".entries > li")).to_have_count(len(expected))
    assert_accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="CSV").click()
    exported = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert {row["id"] for row in exported} == expected
