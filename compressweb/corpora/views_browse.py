"""Listing, searching and reading the documents of a corpus."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode
from uuid import UUID

import numpy as np
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora import indexing, word_index
from compressweb.corpora.export import download_documents
from compressweb.corpora.forms import SelectionForm
from compressweb.corpora.models import Corpus
from compressweb.corpora.search import highlight, snippet
from compressweb.corpora.selection import Selection
from compressweb.corpora.similar import similar as nearest
from compressweb.corpora.store import Entry, Store
from compressweb.readers.table import cell_text
from compressweb.ui.paging import paginate


def documents(request: Request, corpus: UUID) -> HttpResponseBase:
    found = fetch(request, Corpus, corpus)
    form = SelectionForm(found, request.GET)
    selection = form.selection()
    context: dict[str, object] = {"corpus": found, "form": form, "selection": selection}
    if form.errors:  # what the other filters select is not what was asked for
        return render(request, "corpora/documents.html", context, status=400)
    if selection.q and found.unindexed:
        context["unindexed"] = found.unindexed[0]
    elif "format" in request.GET:
        return download_documents(request, found, found.listing(selection))
    else:
        page = context["page"] = paginate(request, found.listing(selection))
        context["entries"] = _entries(found.store(), page.object_list, selection.q)
        context["ranked"] = selection.q and 1 < page.paginator.count <= word_index.MOST_RANKED
        context["marking"] = f"?{urlencode({'q': selection.q})}" if selection.q else ""
    return render(request, "corpora/documents.html", context)


def document(request: Request, corpus: UUID, number: int) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    if number >= found.count:
        raise Http404
    shown, query = found.store().document(number), request.GET.get("q", "")
    context = {
        "corpus": found,
        "number": number,
        "tab": "corpora:documents",
        "document": shown,
        "kept": [(name, cell_text(v), _filter_by(name, v)) for name, v in shown.extra.items()],
        "title": highlight(shown.title, query),
        "text": highlight(shown.text, query),
    }
    return render(request, "corpora/document.html", context)


def similar(request: Request, corpus: UUID, number: int) -> HttpResponseBase:
    found = fetch(request, Corpus, corpus)
    if number >= found.count:
        raise Http404
    numbers = [] if found.unindexed else nearest(found, number)
    if "format" in request.GET and numbers:
        return download_documents(request, found, np.array(numbers))
    original, *entries = found.store().entries([number, *numbers])
    context = {
        "corpus": found,
        "tab": "corpora:documents",
        "original": original,
        "entries": entries,
        "unindexed": next(iter(found.unindexed), None),
    }
    return render(request, "corpora/similar.html", context)


@require_POST
def reindex(request: Request, corpus: UUID) -> HttpResponse:
    """For when indexing was cancelled or failed."""
    found = fetch(request, Corpus, corpus)
    for part in found.unindexed:
        if not (part.index_job and part.index_job.active):
            indexing.start(part)
    return redirect("corpora:documents", found.pk)


def _filter_by(column: str, value: object) -> str:
    """The query that lists the documents with the same value, where that is worth a link."""
    text = cell_text(value)
    if isinstance(value, list | dict) or len(text) > 80 or column.endswith(" as written"):
        return ""
    return Selection.of({"column": column, "value": text}).query_string()


def _entries(store: Store, numbers: Iterable[int], query: str) -> list[Entry]:
    entries = store.entries(numbers)
    if not query:
        return entries
    return [
        replace(e, title=highlight(e.title, query), opening=snippet(d.text, query))
        for e, d in zip(entries, store.documents(numbers), strict=True)
    ]
