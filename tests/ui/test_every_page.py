"""Opens every page in Chromium at phone width, with the example objects of every feature."""

from django.conf import settings
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.routes import example_values, page_urls

PHONE = {"width": 390, "height": 844}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def whole_pages(client, urls):
    """The addresses of the pages that these lead to, without fragments and downloads."""
    responses = [client.get(url, follow=True) for url in urls]
    pages = [each for each in responses if each.getvalue().lstrip().startswith(b"<!doctype html")]
    return dict.fromkeys(each.wsgi_request.get_full_path() for each in pages)


def test_no_page_has_a_serious_fault_or_scrolls_sideways(request, owner, live_server, open_page):
    named = page_urls(example_values(request))
    search = f"{named['corpora:documents']}?q=wheat"
    urls = whole_pages(owner, [*named.values(), search, "/missing/"])
    assert len(urls) > 50
    page, session = open_page("about:blank"), owner.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    page.set_viewport_size(PHONE)
    faults = []
    for url in urls:
        page.goto(live_server.url + url)
        expect(page.locator(".chart:not(:has(.main-svg))")).to_have_count(0)
        if excess := page.evaluate(OVERFLOW):
            faults.append(f"{url} is {excess} px too wide")
        for link in page.locator(".tabs [aria-current]").all():
            if not 0 <= link.bounding_box()["x"] < PHONE["width"] - 50:
                faults.append(f"{url} has its tab out of sight")
        faults += [f"{url} {fault}" for fault in serious_faults(page)]
    assert not faults, "\n\n".join(faults)
