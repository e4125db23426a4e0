import re

from playwright.sync_api import expect

from tests.support.news import news
from tests.support.server import import_in_browser


def test_zoom_follow_a_word_save_a_picture_and_open_a_story(page):
    import_in_browser(page, news())
    page.get_by_role("link", name="Timeline", exact=True).click()
    page.get_by_label("Period").select_option("month")
    page.get_by_role("button", name="Make the timeline").click()
    expect(page.locator(".story")).to_have_count(30)
    expect(page.locator(".job")).to_have_count(0)
    expect(page.locator(".scatterlayer .point")).to_have_count(30)

    page.locator(".annotation").first.wait_for()
    area = page.locator(".nsewdrag").first.bounding_box()
    page.mouse.move(area["x"] + 0.2 * area["width"], area["y"] + 5)
    page.mouse.down()
    page.mouse.move(area["x"] + 0.36 * area["width"], area["y"] + 5, steps=4)
    page.mouse.up()
    expect(page.locator("#stories h3")).to_have_text(["February 2020", "March 2020"])
    expect(page).to_have_url(re.compile("since=2020-02"))

    keyword = page.locator(".chips bdi").first.inner_text()
    page.locator(".chips a").first.click()
    expect(page.locator("#figure [role=status]")).to_contain_text(f"{keyword} is in")
    expect(page.locator(".barlayer .trace")).to_have_count(2)

    with page.expect_download() as saved:
        page.get_by_role("link", name="SVG", exact=True).click()
    assert "Importance" in saved.value.path().read_text()

    page.locator(".story").first.click()
    expect(page.locator(".heatmap output")).to_contain_text("add up to +100%")
