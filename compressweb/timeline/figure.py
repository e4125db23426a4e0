"""The chart: stories as circles, over a followed keyword and the volume of documents."""

from datetime import date
from typing import Any

import numpy as np
from django.urls import reverse

from compressweb.explore.presenting import Listed
from compressweb.timeline import reading
from compressweb.timeline.models import Period, Story, Timeline
from compressweb.timeline.reading import Followed
from compressweb.ui.charts import Chart, label

_MOST_CIRCLES = 4000
_LONGEST_CAPTION = 26
_CAPTION_SHARE = 0.3  # of the first keyword's, that a word needs
_DAY = 86_400_000  # in the milliseconds that Plotly counts dates in
_EPOCH = date(1970, 1, 1)
_TICKS = [step * 10**power for power in range(-1, 7) for step in (1, 2, 5)]


def chart(
    timeline: Timeline, periods: list[Period], view: reading.View, followed: Followed | None
) -> Chart:
    stories = reading.stories_of(timeline).order_by("rank", "period__start")[:_MOST_CIRCLES]
    documents = reverse("corpora:documents", args=[timeline.corpus_id])
    traces = [_circles(reading.rows_of(timeline, stories)), _volume(periods, documents)]
    layout = {
        "xaxis": _time_axis(periods, view),
        "yaxis": _axis("Importance", 0.39 if followed else 0.21, 1)
        | {"type": "log", "tickvals": _TICKS, "ticktext": [f"{tick:,}×" for tick in _TICKS]},
        "yaxis2": _axis("Documents", 0, 0.15) | {"nticks": 3, "tickformat": "~s"},
        "showlegend": False,
        "margin": {"t": 24, "r": 4, "b": 12, "l": 12},
    }
    if followed:
        traces.append(_frequency(periods, documents, followed))
        name = f"“{label(followed.keyword, 14)}”"
        layout["yaxis3"] = _axis(name, 0.19, 0.34) | {"nticks": 3, "tickformat": ".1~%"}
    description = f"The stories of each {timeline.by} by importance, over the number of documents"
    return Chart(description, traces, layout, height=560)


def _time(day: date) -> int:
    return (day - _EPOCH).days * _DAY


def _time_axis(periods: list[Period], view: reading.View) -> dict[str, object]:
    first, end = _time(periods[0].start), _time(periods[-1].end) + _DAY
    margin = (end - first) // 50
    whole = [first - margin, end + margin]
    shown = [
        _time(view.since) if view.since else whole[0],
        _time(view.until) + _DAY if view.until else whole[1],
    ]
    limits = {"autorangeoptions": {"minallowed": whole[0], "maxallowed": whole[1]}}
    return {"type": "date", "anchor": "y2", "showline": True, "range": shown} | limits


def _axis(title: str, low: float, high: float) -> dict[str, object]:
    text = {"text": title, "font": {"size": 12}, "standoff": 6}
    return {"title": text, "domain": [low, high], "fixedrange": True, "rangemode": "tozero"}


def _circles(rows: list[Listed[Story]]) -> dict[str, Any]:
    """Largest first, so that none is hidden. Areas go by importance, except for a freak value."""
    rows = sorted(rows, key=lambda row: -(row.pick.importance or 0))
    importance = np.array([row.pick.importance or 1 for row in rows])
    widest = np.clip(480 / np.sqrt(len(rows) + 1), 18, 38)
    largest = np.clip(importance.max(), 4, 2 * np.quantile(importance, 0.98) + 4) if rows else 1
    sizes = np.sqrt(np.minimum(importance / largest, 1))
    edge = [bool(row.pick.period.lacks) for row in rows]
    return {
        "x": [_time(row.entry.date or row.pick.period.start) + _DAY // 2 for row in rows],
        "y": importance,
        "mode": "markers",
        "marker": {
            "size": np.maximum(widest * sizes, 3).round(1),
            "color": ["var(--edge)" if lacking else "var(--accent)" for lacking in edge],
            "opacity": (0.25 + 0.55 * sizes).round(2),
            "line": {"color": "var(--paper)", "width": 0.8},
        },
        "text": [_hover(row) for row in rows],
        "hovertemplate": "%{text}<extra></extra>",
        "links": [row.pick.get_absolute_url() for row in rows],
        "captions": [_caption(row) for row in rows],
        "headlines": [label(row.entry.heading, 52) for row in rows],
    }


def _hover(row: Listed[Story]) -> str:
    story = row.pick
    facts = [
        str(story.period),
        story.importance and f"{story.importance:,.1f}×",
        story.period.lacks,
    ]
    heading, words = label(row.entry.heading, 60), label(", ".join(story.words[:3]), 60)
    return f"<b>{heading}</b><br>{words}<br>" + " · ".join(str(fact) for fact in facts if fact)


def _caption(row: Listed[Story]) -> str:
    """Two of the leading keywords if they fit. Names go first, as they say most alone."""
    leading = row.pick.keywords[:4]
    strong = [text for text, share in leading if share >= _CAPTION_SHARE * leading[0][1]]
    words = sorted(strong, key=str.islower) or [row.entry.heading]
    both = ", ".join(words[:2])
    return label(both if len(both) <= _LONGEST_CAPTION else words[0], _LONGEST_CAPTION)


def _bars(periods: list[Period]) -> dict[str, Any]:
    widths = np.array([_time(period.end) + _DAY - _time(period.start) for period in periods])
    starts = np.array([_time(period.start) for period in periods])
    shape = {"type": "bar", "x": starts + widths // 2, "width": widths * 0.9}
    return shape | {"hovertemplate": "%{hovertext}<extra></extra>"}


def _volume(periods: list[Period], documents: str) -> dict[str, Any]:
    return _bars(periods) | {
        "y": [period.documents for period in periods],
        "yaxis": "y2",
        "marker": {
            "color": ["var(--edge)" if period.finished else "var(--line)" for period in periods],
            "line": {"width": 0},
        },
        "hovertext": [f"{period}<br>Documents: {period.documents:,}" for period in periods],
        "links": [f"{documents}?{period.documents_query()}" for period in periods],
    }


def _frequency(periods: list[Period], documents: str, followed: Followed) -> dict[str, Any]:
    counts, keyword = followed.mentions, followed.keyword
    return _bars(periods) | {
        "y": [counts[period.start] / period.documents for period in periods],
        "yaxis": "y3",
        "marker": {"color": "#e69f00", "line": {"width": 0}},
        "hovertext": [f"{p}<br>In {counts[p.start]:,} of {p.documents:,}" for p in periods],
        "links": [f"{documents}?{period.documents_query(keyword)}" for period in periods],
    }
