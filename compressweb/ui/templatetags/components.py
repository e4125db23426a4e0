"""Tags and filters that every template has."""

from datetime import timedelta
from typing import Any

import orjson
from django import template
from django.core.paginator import Page
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Owned
from compressweb.ui.charts import Chart
from compressweb.ui.features import Link, links
from compressweb.ui.heatmap import Heatmap

register = template.Library()
_ACCOUNT = Link(100, "Account", "accounts:account")


@register.simple_tag
def feature_links(kind: str) -> list[Link]:
    return links(kind)


@register.simple_tag(takes_context=True)
def site_menu(context: template.RequestContext) -> str:
    """A feature with no link of its own is reached from a corpus, and so marks that link."""
    menu = [*links("guest_menu" if context["user"].is_guest else "menu"), _ACCOUNT]
    match = context.request.resolver_match
    here = match and match.namespace
    if here and all(link.feature != here for link in menu):
        here = "corpora"
    return SafeString("".join(_link(reverse(e.view), e.text, e.feature == here) for e in menu))


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, view: str, text: str, *arguments: object) -> str:
    """A link in a `nav.tabs`, marked if it leads to this page."""
    url = reverse(view, args=arguments)
    return _link(url, text, url == context.request.path)


def _link(url: str, text: str, current: bool) -> str:
    mark = SafeString(' aria-current="page"' * current)
    return format_html('<a href="{}"{}>{}</a>', url, mark, text)


@register.simple_tag(takes_context=True)
def share_link(context: template.RequestContext, thing: Owned, text: str = "Share") -> str:
    """Shown to the owner alone."""
    if not thing.allows(context["user"], Right.OWN):
        return ""
    url = reverse("accounts:share", args=[thing.pk])
    return format_html('<a class="button quiet" href="{}">{}</a>', url, text)


@register.inclusion_tag("components/heatmap.html")
def heatmap(it: Heatmap, heading: str = "") -> dict[str, object]:
    return {"heatmap": it, "heading": heading}


@register.inclusion_tag("components/chart.html")
def chart(it: Chart) -> dict[str, object]:
    figure = {"data": it.traces, "layout": it.layout}
    return {"chart": it, "figure": orjson.dumps(figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()}


@register.filter
def page_numbers(page: Page[Any]) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1))


@register.filter
def percent(fraction: float | None, places: int = 0) -> str:
    return "–" if fraction is None else f"{fraction:.{places}%}"


@register.filter
def signed(value: float) -> str:
    return (f"{value:+,.0f}" if abs(value) >= 99.95 else f"{value:+.3g}").replace("-", "−", 1)


@register.filter
def roughly(duration: timedelta) -> str:
    seconds = max(duration.total_seconds(), 1)
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
