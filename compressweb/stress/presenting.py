"""Results in the form that the templates show."""

from collections.abc import Iterable
from html import escape

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString

from compressweb.readers import Document
from compressweb.stress.files import as_text
from compressweb.stress.meanings import meaning
from compressweb.ui.charts import Chart
from compressweb.ui.heatmap import Heatmap
from engine.stress.alphabet import Alphabet
from engine.stress.evaluation import Report
from engine.stress.model import Explanation
from engine.stress.spelling import compose
from engine.stress.text import Piece, Source

_FEWEST_WORDS = 10  # of one length, for a point on a chart


def stressed_html(pieces: Iterable[Piece]) -> SafeString:
    """Each stressed word says where it starts in what was typed, in JavaScript's UTF-16 units."""
    parts, start = [], 0
    for piece in pieces:
        text = escape(piece.stressed, quote=False)
        if piece.source != Source.NONE:
            classes = piece.source + " doubtful" * piece.is_doubtful
            place = f'data-start={start} data-typed="{escape(piece.original)}"'
            text = f'<span class="{classes}" {place}>{text}</span>'
        parts.append(text)
        start += len(piece.original.encode("utf-16-le", "surrogatepass")) // 2
    return SafeString("".join(parts))


def evidence_heatmap(explanation: Explanation) -> Heatmap | None:
    if explanation.evidence is None:
        return None
    first, second = (alternative.stressed for alternative in explanation.alternatives[:2])
    return Heatmap(explanation.word, explanation.evidence, first, second, " bits")


def mark_meanings(explanation: Explanation, alphabet: Alphabet) -> dict[str, str]:
    """For each stressed letter among the alternatives."""
    form = explanation.word.lower()
    return {
        compose(form[at] + mark): meaning(form[at], mark, alphabet)
        for alternative in explanation.alternatives
        for at, mark in alternative.stresses
    }


def length_charts(report: Report) -> list[Chart]:
    """The two halves of the thesis's Figure 6.4."""
    rows = [row for row in report.lengths if row.words >= _FEWEST_WORDS] or report.lengths

    def chart(title: str, numbers: str, fields: dict[str, str]) -> Chart:
        traces = [
            {
                "name": name,
                "x": [row.letters for row in rows],
                "y": [getattr(row, field) for row in rows],
                "customdata": [row.words for row in rows],
                "links": [f"?letters={row.letters}#mistakes" for row in rows],
                "mode": "lines+markers",
                "hovertemplate": f"%{{y:{numbers}}} in %{{customdata:,}} words of %{{x}} letters",
            }
            for name, field in fields.items()
        ]
        axes = {
            "xaxis": {"title": {"text": "Letters in the word"}},
            "yaxis": {"tickformat": numbers},
        }
        return Chart(title, traces, axes, 280)

    accuracies = {"Position": "position_accuracy", "Position and type": "word_accuracy"}
    stresses = {"Predicted": "predicted_stresses", "Actual": "actual_stresses"}
    return [
        chart("Accuracy by word length", ".0%", accuracies),
        chart("Stresses in a word", ".2f", stresses),
    ]


def text_download(name: str, documents: Iterable[Document]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(as_text(documents), "text/plain; charset=utf-8", headers=headers)
