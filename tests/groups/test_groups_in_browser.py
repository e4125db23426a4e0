from itertools import combinations

from playwright.sync_api import expect

from tests.support.server import import_in_browser
from tests.support.texts import articles


def test_from_the_form_to_the_map_the_members_and_the_comparison(page):
    import_in_browser(page, articles())
    page.get_by_role("link", name="Groups", exact=True).click()
    page.get_by_label("How many groups").fill("4")
    page.get_by_role("button", name="Find groups").click()
    expect(page.locator(".map .scatterlayer .point")).to_have_count(60 + 4, timeout=30_000)

    second = page.locator("#group-2")
    second.hover()
    expect(page.locator(".map .trace:not(.dimmed) .point")).to_have_count(15)
    second.get_by_text("Rename").click()
    second.get_by_label("Name of group 2").fill("Money")
    second.get_by_role("button", name="Save").click()
    expect(second.locator("h3")).to_have_text("2 Money")

    second.get_by_role("link", name="15 documents").click()
    expect(page.get_by_text("in group 2 (Money)")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Compare ways to start").click()
    page.get_by_role("button", name="Run the comparison").click()
    expect(page.locator(".chart .scatterlayer .trace")).to_have_count(2 * 4, timeout=30_000)


def test_no_name_covers_another_on_a_phone(page):
    import_in_browser(page, articles(200))
    page.get_by_role("link", name="Groups", exact=True).click()
    page.get_by_label("How many groups").fill("30")
    page.get_by_role("button", name="Find groups").click()
    expect(page.locator(".map .annotation").first).to_be_visible(timeout=30_000)
    page.set_viewport_size({"width": 320, "height": 700})
    expect(page.locator(".map .main-svg").first).to_have_attribute("width", "288")
    expect(page.locator(".map .annotation.covered").first).to_be_hidden()
    assert page.locator(".map .annotation.covered").count()
    boxes = page.locator(".map .annotation:visible").evaluate_all(
        "names => names.map((name) => name.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 1
    for a, b in combinations(boxes, 2):
        beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
