"""Picks as the pages show them: list rows, the curve, the heatmap and the download."""

from collections.abc import Iterable
from dataclasses import dataclass

from compressweb.corpora.export import table_of
from compressweb.corpora.store import Entry, Store
from compressweb.explore.models import ExplainedPick, Sample, SamplePick
from compressweb.ui.charts import Chart, label
from compressweb.ui.downloads import Rows
from compressweb.ui.heatmap import Heatmap


@dataclass(frozen=True)
class Listed[AnyPick: ExplainedPick]:
    pick: AnyPick
    entry: Entry


def listed[AnyPick: ExplainedPick](store: Store, picks: Iterable[AnyPick]) -> list[Listed[AnyPick]]:
    picks = list(picks)
    return list(map(Listed, picks, store.entries(pick.number for pick in picks), strict=True))


def curve(rows: list[Listed[SamplePick]]) -> Chart:
    trace = {
        "x": [row.pick.rank for row in rows],
        "y": [row.pick.explained for row in rows],
        "text": [label(row.entry.heading, 40) for row in rows],
        "links": [row.pick.get_absolute_url() for row in rows],
        "mode": "lines+markers",
        "marker": {"size": 6 if len(rows) < 60 else 3},
        "hovertemplate": "%{text}<br>%{y:.1%} explained by %{x} picks<extra></extra>",
    }
    whole_ticks = {"dtick": 1} if len(rows) < 6 else {}
    layout = {
        "xaxis": {
            "title": {"text": "Picks"},
            "rangemode": "tozero",
            "showgrid": False,
            **whole_ticks,
        },
        "yaxis": {"tickformat": ".1~%", "rangemode": "tozero"},
    }
    return Chart("How much of the corpus the picks explain so far", [trace], layout, height=230)


def heatmap(pick: ExplainedPick, content: str) -> Heatmap:
    """In shares of the document's value, unless it has none to share out."""
    scale, unit = (100 / pick.gain, "%") if pick.gain > 0 else (1, " bits per symbol")
    return Heatmap(content, pick.scores * scale, "adds value", "misleads", unit, two_sided=False)


def pick_table(sample: Sample) -> tuple[list[str], Rows]:
    picks = list(sample.picks.defer("packed_scores"))
    figures = ("rank", "importance", "gain", "explained", "stands_for")
    results = {name: [getattr(pick, name) for pick in picks] for name in figures}
    results["keywords"] = [pick.words for pick in picks]
    documents = sample.store().documents(pick.number for pick in picks)
    return table_of(documents, sample.corpus.totals.columns, results)
