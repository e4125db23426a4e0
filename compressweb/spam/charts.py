"""An evaluation's curves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from compressweb.spam.results import Outcome, Results
from compressweb.spam.variants import SETTINGS
from compressweb.ui.charts import Chart
from engine.spam.message import Label
from engine.spam.verdicts import Verdict, default_threshold

Link = Callable[..., str]  # given a trial's number and perhaps a threshold
_MOST_POINTS = 150
_MOST_CURVES = 7  # the others are switched on in the legend
_NONE = 0.5  # a log axis has no zero, so no mistakes are drawn as half of one
_COLOURS = ("var(--accent)", "#e69f00", "#56b4e9", "#cc79a7", "#d55e00", "#0072b2", "#999999")
_MOST_LOST = 0.1  # of the good mail, at the low end of the slider
_AREA = "1 − AUC (lower is better)"


@dataclass(frozen=True)
class Cut:
    """What one threshold does to one variant's scores."""

    threshold: float
    ham: dict[Verdict, int]
    spam: dict[Verdict, int]
    span: tuple[float, float]  # of the thresholds worth trying

    @staticmethod
    def of(outcome: Outcome, threshold: float | None) -> Cut:
        tested, usual = outcome.evaluation, default_threshold(outcome.variant.recipe)
        threshold = usual if threshold is None else threshold
        scores, is_spam = np.array(tested.scores), np.array(tested.is_spam)
        ends = [usual, threshold, *np.quantile(scores[~is_spam], [1 - _MOST_LOST, 1])]
        ends.append(np.median(scores[is_spam]))
        margin = (scores.max() - scores.min()) / 100 or 1
        ham, spam = (tested.verdicts(label, threshold) for label in Label)
        return Cut(threshold, ham, spam, (float(min(ends) - margin), float(max(ends) + margin)))

    @property
    def lost(self) -> int:
        return self.ham[Verdict.SPAM]

    @property
    def missed(self) -> int:
        return self.spam[Verdict.HAM] + self.spam[Verdict.UNSURE]

    @property
    def point(self) -> tuple[float, float]:
        ham, spam = sum(self.ham.values()), sum(self.spam.values())
        return max(self.lost, _NONE) / ham, max(self.missed, _NONE) / spam


def roc(results: Results, trial: int, cut: Cut, link: Link) -> Chart:
    traces = [
        _roc_trace(outcome, number, link) | _style(results, number, trial)
        for number, outcome in enumerate(results.outcomes)
    ]
    marker = {"size": 13, "color": "var(--paper)", "line": {"color": "var(--ink)", "width": 2.5}}
    x, y = cut.point
    traces.append({"x": [x], "y": [y], "marker": marker, "showlegend": False, "hoverinfo": "skip"})
    layout = {
        "xaxis": _error_axis("Good messages lost", results.ham),
        "yaxis": _error_axis("Spam missed", results.spam, downwards=True),
        "showlegend": len(results.outcomes) > 1,
        "legend": {"y": -0.2, "yanchor": "top"},
    }
    return Chart("ROC curves on logarithmic axes", traces, layout, height=440)


def learning(results: Results, trial: int, link: Link) -> Chart:
    traces = []
    for number, outcome in enumerate(results.outcomes):
        points = outcome.learning_curve
        trace = {
            "x": [count for count, _ in points],
            "y": [area or None for _, area in points],
            "links": [link(number)] * len(points),
            "hovertemplate": "%{y:.3%} over the first %{x:,} messages",
        }
        traces.append(trace | _style(results, number, trial))
    layout = {"xaxis": {"title": {"text": "Messages seen"}}, "yaxis": _area_axis()}
    return Chart("1 − AUC as the filter learns", traces, layout, height=360)


def sweep(results: Results, varied: str, link: Link) -> Chart:
    setting, traces = SETTINGS[varied], []
    numbered = list(enumerate(results.outcomes))
    for method in dict.fromkeys(outcome.variant.method for outcome in results.outcomes):
        own = [(number, each) for number, each in numbered if each.variant.method == method]
        values = [each.variant.value or False for _, each in own]
        areas = [each.area for _, each in own]
        bars = {
            "array": [area.high - area.value for area in areas],
            "arrayminus": [area.value - area.low for area in areas],
            "thickness": 1,
        }
        trace = {
            "name": method,
            "x": [float(value) if setting.most else setting.name(value) for value in values],
            "y": [area.value or None for area in areas],
            "error_y": bars,
            "links": [link(number) for number, _ in own],
            "mode": "lines+markers" if setting.most else "markers",
            "marker": {"size": 8},
            "hovertemplate": "%{x}: %{y:.3%}",
        }
        traces.append(trace)
    layout: dict[str, Any] = {"xaxis": {"title": {"text": setting.title}}, "yaxis": _area_axis()}
    if setting.most:
        layout["xaxis"]["tickvals"] = traces[0]["x"]
    else:
        layout |= {"scattermode": "group", "scattergap": 0.7}
    return Chart(f"1 − AUC by {setting.title.lower()}", traces, layout, height=360)


def _roc_trace(outcome: Outcome, number: int, link: Link) -> dict[str, Any]:
    """The corners of the curve, thinned evenly on the axes' scale."""
    curve = outcome.curve
    ham, spam = int(curve.false_positives[-1]), int(curve.true_positives[-1])
    lost, missed = curve.false_positives[1:], spam - curve.true_positives[1:]
    x, y = np.maximum(lost, _NONE) / ham, np.maximum(missed, _NONE) / spam
    along = np.log(x) - np.log(y)
    steps = np.searchsorted(along, np.linspace(along[0], along[-1], _MOST_POINTS))
    kept = np.unique(steps.clip(max=len(along) - 1))
    return {
        "x": x[kept].round(8),
        "y": y[kept].round(8),
        "customdata": np.column_stack([lost[kept], missed[kept]]),
        "links": [link(number, threshold) for threshold in curve.thresholds[1:][kept].tolist()],
        "hovertemplate": "%{customdata[0]:,} good lost, %{customdata[1]:,} spam missed",
    }


def _style(results: Results, number: int, chosen: int) -> dict[str, Any]:
    spacing = math.ceil(len(results.outcomes) / _MOST_CURVES)
    colour = _COLOURS[number // spacing % len(_COLOURS)]
    return {
        "name": results.outcomes[number].variant.name,
        "mode": "lines",
        "line": {"color": colour, "width": 3 if number == chosen else 1.5},
        "visible": number % spacing == chosen % spacing or "legendonly",
    }


def _error_axis(title: str, messages: int, *, downwards: bool = False) -> dict[str, Any]:
    ticks = [
        10.0**-power for power in range(int(math.log10(messages / 1.5)) + 1 if messages > 1 else 1)
    ]
    ends = [math.log10(_NONE / messages) - 0.2, 0.05]
    return {
        "title": {"text": title},
        "type": "log",
        "range": ends[::-1] if downwards else ends,
        "tickvals": [*ticks, _NONE / messages],
        "ticktext": [*(f"{100 * tick:g}%" for tick in ticks), "none"],
    }


def _area_axis() -> dict[str, Any]:
    return {"title": {"text": _AREA}, "type": "log", "tickformat": ".2~p", "dtick": "D2"}
