from playwright.sync_api import expect

from tests.support.heatmaps import shades
from tests.support.server import import_in_browser
from tests.support.texts import articles


def test_from_upload_to_heatmap(page):
    import_in_browser(page, articles())
    expect(page.locator(".ranked > li")).to_have_count(25)
    expect(page.locator(".chart .point")).to_have_count(25)

    page.locator(".ranked a.opening").first.click()
    expect(page.locator(".heatmap output")).to_contain_text("add up to +100%")
    assert "p6" in shades(page)

    keyword = page.locator(".chips bdi").first.inner_text()
    page.locator(".chips a").first.click()
    expect(page.locator(".entries mark").first).to_have_text(keyword)


def test_an_oversized_file_is_refused_before_it_is_sent(start_server, open_page):
    page = open_page(start_server("--no-worker", COMPRESSWEB_UPLOAD_MB="1").link)
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"word " * 2**19}
    page.set_input_files("input[type=file]", file)
    expect(page.locator(".dropzone output")).to_contain_text("larger than the limit of 1.0")
