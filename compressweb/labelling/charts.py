from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.urls import reverse

from compressweb.labelling.forms import STRATEGIES
from compressweb.labelling.models import Comparison, Curve, Project
from compressweb.ui.charts import Chart
from engine.active.methods import Strategy
from engine.active.stopping import Assessment

_AXES = {
    "xaxis": {"title": {"text": "Labels learned from"}, "rangemode": "tozero", "showgrid": False},
    "yaxis": {"title": {"text": "Accuracy"}, "tickformat": ".0%"},
}


@dataclass(frozen=True)
class MeanCurve:
    strategy: Strategy
    repeats: int
    accuracies: Sequence[float]
    spread: float  # the standard deviation of the last

    @property
    def name(self) -> str:
        return STRATEGIES[self.strategy]


def learning_curve(project: Project, assessment: Assessment) -> Chart:
    points = assessment.curve
    sizes = [point.labelled for point in points]
    band = {
        "x": sizes + sizes[::-1],
        "y": [point.low for point in points] + [point.high for point in points[::-1]],
        "fill": "toself",
        "fillcolor": "var(--accent)",
        "opacity": 0.15,
        "mode": "none",
        "hoverinfo": "skip",
    }
    checks = reverse("labelling:documents", args=[project.pk], query={"show": "held-out"})
    line = {
        "x": sizes,
        "y": [point.accuracy for point in points],
        "text": [f"{point.low:.0%} to {point.high:.0%}" for point in points],
        "links": [checks] * len(points),
        "mode": "lines+markers",
        "line": {"color": "var(--accent)"},
        "hovertemplate": "%{y:.0%} (%{text}) from %{x} labels<extra></extra>",
    }
    description = "Accuracy on the held-out documents as labels were added, with 95% intervals"
    return Chart(description, [band, line], _AXES | {"showlegend": False})


def mean_curves(curves: Iterable[Curve]) -> list[MeanCurve]:
    runs = defaultdict(list)
    for curve in curves:
        runs[Strategy(curve.strategy)].append(curve.accuracies)
    return [
        MeanCurve(strategy, len(each), np.mean(each, 0).tolist(), float(np.std(each, 0)[-1]))
        for strategy, each in runs.items()
    ]


def strategy_curves(comparison: Comparison, curves: Iterable[MeanCurve]) -> Chart:
    def trace(curve: MeanCurve) -> dict[str, Any]:
        asked = f"{comparison.get_absolute_url()}?strategy={curve.strategy}#asked"
        return {
            "name": curve.name,
            "x": list(range(1, len(curve.accuracies) + 1)),
            "y": curve.accuracies,
            "links": [asked] * len(curve.accuracies),
            "mode": "lines",
            "hovertemplate": "%{fullData.name}<br>%{y:.1%} from %{x} labels<extra></extra>",
        }

    description = "Each strategy's mean accuracy as labels are added"
    return Chart(description, list(map(trace, curves)), _AXES, height=420)
