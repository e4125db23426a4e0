"""Documents as a table, with the user's own ids and columns."""

from collections.abc import Iterable, Mapping, Sequence

from django.http import HttpRequest, HttpResponseBase

from compressweb.corpora.models import Corpus
from compressweb.corpora.store import Numbers
from compressweb.readers import Document
from compressweb.ui.downloads import ABSENT, Rows, download, refusal
from compressweb.ui.spreadsheets import check_size
from engine.errors import InputError

_OWN = ("id", "title", "text", "date", "labels")


def download_documents(request: HttpRequest, corpus: Corpus, numbers: Numbers) -> HttpResponseBase:
    headings, rows = table_of(corpus.store().documents(numbers), corpus.totals.columns)
    if request.GET.get("format") == "xlsx":
        try:  # now, rather than after most of the work
            check_size(len(numbers), len(headings), int(corpus.store().lengths()[numbers].sum()))
        except InputError as error:
            return refusal(request, error)
    name = corpus.name if len(numbers) == corpus.count else f"{corpus.name} selection"
    return download(request, name, headings, rows)


def table_of(
    documents: Iterable[Document], kept: list[str], results: Mapping[str, Sequence[object]] = {}
) -> tuple[list[str], Rows]:
    """`results` are a method's own columns, with a cell for each document. They come first."""
    headings = [*results, *_OWN]
    for name in kept:
        while name in headings:
            name += " (kept)"
        headings.append(name)
    rows = (
        [
            *(column[row] for column in results.values()),
            *(d.id, d.title, d.text, d.date, d.labels),
            *(d.extra.get(name, ABSENT) for name in kept),
        ]
        for row, d in enumerate(documents)
    )
    return headings, rows
