import numpy as np
import pytest
from django.template import engines
from playwright.sync_api import expect

from compressweb.ui.heatmap import Heatmap
from tests.support.heatmaps import shades
from tests.support.server import wait_until

PAGE = '{% extends "base.html" %}{% block main %}{% heatmap it %}{% endblock %}'
FILLER = "Nothing to see in this line.\n" * 2000


@pytest.fixture
def show(page):
    """Shows parts of a text, each with the score of every one of its code points."""

    def draw(*parts):
        scores = np.concatenate([np.full(len(text), score, float) for text, score in parts])
        it = Heatmap("".join(text for text, _ in parts), scores, "for", "against", " bits")
        body = engines["django"].from_string(PAGE).render({"it": it})
        page.route("**/shown", lambda route: route.fulfill(body=body, content_type="text/html"))
        page.goto(f"{page.url}shown")
        return page.locator(".heatmap output")

    return draw


def test_colours_fall_on_their_own_characters_and_follow_the_switch(page, show):
    show(("\n<b>&amp; 👩‍💻\r\n\0\r ", np.nan), ("c\u030c", 1), ("aj ", 0), ("שלום", -2))
    unscored = ["\n<b>&amp; 👩‍💻\r\n\ufffd\n "]
    assert shades(page) == {"unscored": unscored, "p6": ["c\u030c"], "n6": ["שלום"]}
    page.get_by_role("button", name="Words").click()
    assert shades(page) == {"unscored": unscored, "p2": ["c\u030caj "], "n6": ["שלום"]}


def test_the_colours_are_on_the_screen(page, show):
    show(("plain ", 0), ("strong", 1))
    coloured = page.locator(".coloured").screenshot()
    page.evaluate("CSS.highlights.clear()")
    assert page.locator(".coloured").screenshot() != coloured


def test_the_pointer_and_the_keys_read_out_scores(page, show):
    read_out = show(("M", 1), ("ap ", 2), (FILLER, np.nan), ("end", -1))
    page.locator("text-block").first.hover(position={"x": 13, "y": 15})  # the M's right half
    expect(read_out).to_have_text(
        "“\u2068M\u2069” +1 bits (for), in “\u2068Map\u2069” +7 bits (for)"
    )
    page.get_by_role("button", name="Words").click()
    page.locator(".coloured").press("ArrowRight")
    expect(read_out).to_have_text("“\u2068end\u2069” −3 bits (against)")
    expect(page.locator(".current")).to_be_in_viewport()
    page.locator(".coloured").press("ArrowLeft")
    expect(read_out).to_contain_text("+7 bits")


def test_far_text_is_found_and_stays_selected_as_it_is_coloured(page, show):
    read_out = show(("First ", 1), (FILLER, 0), ("a ", 0), ("needle", -1), ("\n" + FILLER, 0))
    assert "n6" not in shades(page)
    assert page.evaluate("find('needle')")
    page.evaluate("getSelection().anchorNode.parentElement.scrollIntoView()")
    wait_until(lambda: shades(page) == {"n6": ["needle"]})
    assert page.evaluate("String(getSelection())") == "needle"
    page.get_by_role("button", name="First").click()
    page.get_by_role("button", name="needle").click()
    expect(read_out).to_contain_text("needle\u2069” −6 bits")
    expect(page.locator(".current")).to_be_in_viewport()
