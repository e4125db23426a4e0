"""Charts as data for Plotly. static/js/charts.js draws them in the page's colours."""

from dataclasses import dataclass, field
from html import escape
from typing import Any


@dataclass(frozen=True)
class Chart:
    """Show with `{% chart it %}`.

    Traces and layout are Plotly's. A colour may be written "var(--accent)". A trace may have
    "links", one URL for each point, which a click opens. Pass users' text through `label`.
    """

    description: str  # what it shows, for those who cannot see it
    traces: list[dict[str, Any]]
    layout: dict[str, Any] = field(default_factory=dict)
    height: int = 320


def label(text: str, longest: int = 70) -> str:
    """Users' text, made safe from Plotly's markup and %{...} templates, and from our colours."""
    text = " ".join(text[: 4 * longest].split())
    if len(text) > longest:
        text = f"{text[: longest - 1]}…"
    return escape(text, quote=False).replace("%{", "%\u200b{").replace("var(--", "var\u200b(--")
