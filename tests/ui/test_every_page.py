"""Opens every page in Chromium at phone width, empty and with every feature's examples."""

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.routes import example_values, page_urls, routes

PHONE = {"width": 390, "height": 844}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def whole_pages(client, urls):
    """The addresses of the pages that these lead to, without fragments and downloads."""
    responses = [client.get(url, follow=True) for url in urls]
    pages = [each for each in responses if each.getvalue().lstrip().startswith(b"<!doctype html")]
    return dict.fromkeys(each.wsgi_request.get_full_path() for each in pages)


def layout_faults(page):
    if excess := page.evaluate(OVERFLOW):
        yield f"is {excess} px too wide"
    for link in page.locator(".tabs [aria-current]").all():
        if not 0 <= link.bounding_box()["x"] < PHONE["width"] - 50:
            yield "has its tab out of sight"


@pytest.fixture
def assert_sound(owner, live_server, open_page):
    """Opens addresses as the owner. None may have a serious fault or scroll sideways."""
    page, session = open_page("about:blank"), owner.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    page.set_viewport_size(PHONE)

    def check(urls):
        faults = []
        for url in urls:
            page.goto(live_server.url + url)
            expect(page.locator(".chart:not(:has(.main-svg))")).to_have_count(0)
            faults += [f"{url} {fault}" for fault in (*layout_faults(page), *serious_faults(page))]
        assert not faults, "\n\n".join(faults)

    return check


def test_the_pages_of_an_empty_account(owner, assert_sound):
    names = [name for name, parameters in routes() if not (parameters or name.startswith("api:"))]
    urls = whole_pages(owner, map(reverse, names))
    assert len(urls) > 10
    assert_sound(urls)


def test_the_pages_of_every_feature(request, owner, assert_sound):
    named = page_urls(example_values(request))
    search = f"{named['corpora:documents']}?q=wheat"
    urls = whole_pages(owner, [*named.values(), search, "/missing/"])
    assert len(urls) > 50
    assert_sound(urls)
