"""A report's curves and tables, as the pages show them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from compressweb.categories.outcomes import meaning_of
from compressweb.categories.report import CategoryResult, Cell, Curve, Report
from compressweb.ui.charts import Chart, label
from engine.categories.code_lengths import RANGES, Percentages

MOST_CURVES = 7
MOST_IN_VIEW = 24  # categories in the matrix, and above the fold of the table


@dataclass(frozen=True)
class Shaded:
    """A cell of a table that is also a heatmap."""

    text: str
    shade: str  # a class of heatmap.css
    query: str = ""
    description: str = ""


def roc(categories: Sequence[CategoryResult], link: Callable[[str, float], str]) -> Chart:
    axes = {
        "xaxis": {"title": {"text": "Other documents wrongly included"}},
        "yaxis": {"title": {"text": "The category's documents found"}},
    }
    hover = "%{y:.1%} found, %{x:.2%} of others included"
    return _curves("ROC curves", [(c.name, c.roc) for c in categories], axes, hover, link)


def precision_recall(
    categories: Sequence[CategoryResult], link: Callable[[str, float], str]
) -> Chart:
    axes = {"xaxis": {"title": {"text": "Recall"}}, "yaxis": {"title": {"text": "Precision"}}}
    curves = [(c.name, c.precision_recall) for c in categories]
    hover = "precision %{y:.1%} at recall %{x:.1%}"
    return _curves("Precision–recall curves", curves, axes, hover, link)


def _curves(
    description: str,
    curves: list[tuple[str, Curve | None]],
    axes: dict[str, Any],
    hover: str,
    link: Callable[[str, float], str],
) -> Chart:
    traces = [
        {
            "name": label(name, 24),
            "x": curve.x,
            "y": curve.y,
            "customdata": curve.thresholds,
            "links": [link(name, threshold) for threshold in curve.thresholds],
            "mode": "lines" if len(set(curve.x)) > 3 else "lines+markers",
            "hovertemplate": f"{hover}<br>above a probability of %{{customdata:.2%}}",
        }
        for name, curve in curves
        if curve
    ]
    layout = {
        name: {"tickformat": "~%", "range": [-0.02, 1.02], **axis} for name, axis in axes.items()
    }
    return Chart(description, traces, layout, height=380 if len(traces) > 1 else 300)


def listed(report: Report) -> list[tuple[int, CategoryResult]]:
    """Each with its column: by name or, if they are too many to show at once, largest first."""
    numbered = list(enumerate(report.categories))
    if len(numbered) > MOST_IN_VIEW:
        numbered.sort(key=lambda pair: (-pair[1].test, -pair[1].training))
    return numbered


def confusion(report: Report) -> tuple[list[str], list[tuple[str, list[Shaded]]]]:
    """Headings and rows, for the categories with the most test documents."""
    counts = {cell: len(outcomes) for cell, outcomes in report.confusion().items()}
    names: list[str | None] = [None] * any(None in cell for cell in counts)
    names += [category.name for _, category in listed(report)[:MOST_IN_VIEW]]
    worst = max((n for (true, given), n in counts.items() if true != given), default=1)

    def shaded(cell: Cell) -> Shaded:
        true, given = cell
        count = counts.get(cell, 0)
        shade = "n2" if true == given else f"p{1 + round(5 * (count / worst) ** 0.7)}"
        query = urlencode({"true": true or "", "given": given or ""})
        return Shaded(str(count), shade, query, meaning_of(cell)) if count else Shaded("", "")

    headings = [name or "(none)" for name in names]
    rows = [[shaded((true, given)) for given in names] for true in names]
    return headings, list(zip(headings, rows, strict=True))


def code_lengths(half: Percentages) -> list[tuple[str, list[Shaded]]]:
    """Orange where the category's model is the shorter, blue where its complement's is."""
    rows = []
    for row, shares in enumerate(half):
        cells = []
        for column, share in enumerate(shares):
            strength = min(6, round(2 * share**0.5))
            shade = "" if row == column else f"{'p' if column < row else 'n'}{strength}"
            cells.append(Shaded(f"{share:.1f}", shade))
        rows.append((RANGES[row], cells))
    return rows
