"""Documents as a table, with the user's own ids and columns."""

from collections.abc import Iterable

from compressweb.corpora.models import Corpus
from compressweb.ui.downloads import Rows

_OWN = ("id", "title", "text", "date", "labels")


def document_table(corpus: Corpus, numbers: Iterable[int]) -> tuple[list[str], Rows]:
    kept = corpus.totals.columns
    headings = [*_OWN, *(f"{name} (kept)" if name in _OWN else name for name in kept)]
    rows = (
        [d.id, d.title, d.text, d.date, d.labels, *map(d.extra.get, kept)]
        for d in corpus.store().documents(numbers)
    )
    return headings, rows
