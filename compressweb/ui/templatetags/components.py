"""Tags and filters that every template has."""

from datetime import timedelta
from typing import Any

import orjson
from django import template
from django.core.paginator import Page

from compressweb.ui.charts import Chart
from compressweb.ui.features import Link, links
from compressweb.ui.heatmap import Heatmap

register = template.Library()


@register.simple_tag
def feature_links(kind: str) -> list[Link]:
    return links(kind)


@register.inclusion_tag("components/heatmap.html")
def heatmap(it: Heatmap, heading: str = "") -> dict[str, object]:
    return {"heatmap": it, "heading": heading}


@register.inclusion_tag("components/chart.html")
def chart(it: Chart) -> dict[str, object]:
    figure = {"data": it.traces, "layout": it.layout}
    return {"chart": it, "figure": orjson.dumps(figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()}


@register.filter
def page_numbers(page: "Page[Any]") -> list[int | str]:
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
