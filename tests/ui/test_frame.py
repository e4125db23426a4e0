import pytest
from django import forms
from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser

from compressweb.ui.forms import Form


def marked(response):
    found = LexborHTMLParser(response.text).css("header.site [aria-current]")
    return [link.text() for link in found]


def test_the_menu_marks_where_the_reader_is(owner, corpus):
    assert marked(owner.get(f"/corpora/{corpus.pk}/samples/", follow=True)) == ["Corpora"]
    assert marked(owner.get("/jobs/")) == ["Jobs"]
    assert marked(owner.get("/account/", follow=True)) == ["Account"]
    assert marked(owner.get("/missing/")) == []


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_an_error_page_needs_no_request_and_leads_home(name):
    page = LexborHTMLParser(render_to_string(f"{name}.html"))
    assert page.css_first("h1").text()
    assert page.css_first(".lead").text()
    assert page.css_first("main a").attributes["href"] == "/"


def test_long_options_and_labels_do_not_widen_a_phone_page(page):
    class Choosing(Form):
        group = forms.ChoiceField(choices=[(1, "Donaudampfschifffahrt" * 20)])
        name = forms.CharField(label="Donaudampfschifffahrt" * 5)

    page.set_viewport_size({"width": 390, "height": 844})
    markup = "".join(
        f"<form class={kind}>{Choosing()}</form>" for kind in ("a", "inline", "stacked")
    )
    page.locator("main").evaluate("(main, markup) => (main.innerHTML = markup)", markup)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
