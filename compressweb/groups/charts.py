"""The map, and the curves of the comparison."""

from collections import Counter, defaultdict
from colorsys import hls_to_rgb
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator

from compressweb.corpora.store import Entry
from compressweb.groups.comparing import Summary
from compressweb.groups.models import SEEDING_NAMES, Group, Grouping
from compressweb.ui.charts import Chart, label
from engine.groups.settings import Seeding

_MOST_LABELS = 20
_MOST_NAMES = 30
_LETTER = (0.013, 0.038)  # of the map's width and height
_NAME_STYLE = {
    "showarrow": False,
    "font": {"color": "var(--ink)"},
    "bgcolor": "var(--paper)",
    "opacity": 0.85,
}
_OTHER = "#999999"
_SYMBOLS = ("diamond", "circle", "square", "x")  # so that the curves differ in more than colour


@dataclass(frozen=True)
class _Point:
    entry: Entry
    position: int
    x: float
    y: float


def colour(position: int) -> str:
    """Hues a golden angle apart, in three shades that show on light and dark paper alike."""
    parts = hls_to_rgb((0.1 + 0.382 * position) % 1, (0.62, 0.42, 0.52)[position % 3], 0.6)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def corpus_map(grouping: Grouping, groups: list[Group], *, by_label: bool) -> Chart:
    entries = grouping.store().entries(row[0] for row in grouping.points)
    points = [_Point(entry, *row[1:]) for entry, row in zip(entries, grouping.points, strict=True)]
    members = defaultdict[int, list[_Point]](list)
    for point in points:
        members[point.position].append(point)
    base = reverse("corpora:document", args=[grouping.corpus_id, 0]).removesuffix("0/")
    size = 4.5 if len(points) > 1000 else 7 if len(points) > 100 else 11

    def trace(name: str, shown: list[_Point], **marker: object) -> dict[str, Any]:
        return {
            "name": label(name, 30),
            "x": [point.x for point in shown],
            "y": [point.y for point in shown],
            "text": [label(point.entry.heading, 60) for point in shown],
            "links": [f"{base}{point.entry.number}/" for point in shown],
            "mode": "markers",
            "marker": {"size": size, **marker},
            "hovertemplate": f"%{{text}}<br><b>{label(name, 50)}</b><extra></extra>",
        }

    if by_label:
        traces = [trace(name, shown, color=shade) for name, shade, shown in _by_label(points)]
    else:
        traces = [
            trace(group.name, members[group.position], color=colour(group.position))
            | {"showlegend": False, "uid": f"-group-{group.position}"}
            for group in groups
        ]
    seeds = set(grouping.seeds)
    name = "Representative documents" if grouping.seeding == Seeding.CERS else "Starting documents"
    outline = {"color": "var(--paper)", "width": 1}
    style = {"symbol": "diamond", "size": 9, "color": "var(--ink)", "line": outline}
    traces.append(trace(name, [point for point in points if point.entry.number in seeds], **style))
    layout = {
        "xaxis": {"visible": False},
        "yaxis": {"visible": False},
        "showlegend": True,
        "legend": {"y": 0, "yanchor": "top", "itemsizing": "constant"},
        "annotations": [] if by_label else _names(groups, members, points),
    }
    return Chart("A map on which similar documents lie close together", traces, layout, 600)


def _by_label(points: list[_Point]) -> list[tuple[str, str, list[_Point]]]:
    """The name, colour and points of the commonest first labels, and of the rest."""
    counts = Counter(point.entry.labels[0] for point in points if point.entry.labels)
    common = {name: list[_Point]() for name, _ in counts.most_common(_MOST_LABELS)}
    rest = list[_Point]()
    for point in points:
        common.get(point.entry.labels[0] if point.entry.labels else "", rest).append(point)
    coloured = [(name, colour(n), common[name]) for n, name in enumerate(sorted(common), 1)]
    return [("Other or no label", _OTHER, rest)] * bool(rest) + coloured


def _names(
    groups: list[Group], members: dict[int, list[_Point]], points: list[_Point]
) -> list[dict[str, Any]]:
    """A name by the middle of each of the largest groups, unless it would cover another."""
    width = max(point.x for point in points) - min(point.x for point in points)
    height = max(point.y for point in points) - min(point.y for point in points)
    letter, line = _LETTER[0] * width, _LETTER[1] * height
    names: list[dict[str, Any]] = []
    taken: list[tuple[float, float, float]] = []  # the middle and half the width of each
    for group in groups[:_MOST_NAMES]:
        shown = members[group.position]
        x, y = median(point.x for point in shown), median(point.y for point in shown)
        short = Truncator(group.given_name or next(iter(group.keywords), "")).chars(20)
        half = letter * (len(short.encode("utf-8")) + 4) / 2
        for place in (y + line, y - line):
            if all(abs(x - u) > half + other or abs(place - v) > line for u, v, other in taken):
                taken.append((x, place, half))
                text = f"<b>{group.position}</b> {label(short)}"
                names.append({"x": x, "y": place, "text": text, **_NAME_STYLE})
                break
    return names


def comparison_curves(summaries: list[Summary]) -> tuple[Chart, Chart]:
    def curves(figure: str, description: str, y_axis: dict[str, object]) -> Chart:
        traces = []
        for (seeding, name), symbol in zip(SEEDING_NAMES.items(), _SYMBOLS, strict=True):
            own = [summary for summary in summaries if summary.seeding is seeding]
            errors = [getattr(summary, f"{figure}_error") for summary in own]
            trace = {
                "name": name,
                "x": [summary.k for summary in own],
                "y": [getattr(summary, figure) for summary in own],
                "error_y": {"array": errors, "thickness": 1, "width": 0},
                "mode": "lines+markers",
                "marker": {"symbol": symbol},
                "line": {"width": 3 if seeding is Seeding.CERS else 1.5},
                "hovertemplate": "%{y:,.2f}",
            }
            traces.append(trace)
        x_axis = {"title": {"text": "Groups (k)"}, "showgrid": False}
        layout = {"xaxis": x_axis, "yaxis": y_axis, "hovermode": "x unified"}
        return Chart(description, traces, layout, height=380)

    return (
        curves("entropy", "Conditional entropy against k", {"title": {"text": "Bits"}}),
        curves("drift", "Centroid drift against k", {"title": {"text": "Mean rank of the seeds"}}),
    )
