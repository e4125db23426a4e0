"""Making a categoriser, and its report."""

from dataclasses import astuple
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.categories import charts, jobs
from compressweb.categories.forms import TrainForm
from compressweb.categories.models import Application, StoredCategoriser
from compressweb.categories.pages import render_page
from compressweb.categories.report import CategoryResult
from compressweb.corpora.models import Corpus
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.categories.code_lengths import RANGES


def index(request: Request) -> HttpResponse:
    context = {
        "page": paginate(request, StoredCategoriser.visible_to(request.user)),
        "corpora": Corpus.visible_to(request.user, Right.EDIT)[:24],
    }
    return render(request, "categories/index.html", context)


def new(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    form = TrainForm(request.user, found, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        jobs.start_training(stored := form.categoriser())
        return redirect(stored)
    context = {
        "corpus": found,
        "form": form,
        "categorisers": StoredCategoriser.objects.filter(corpus=found),
        "applications": Application.objects.filter(corpus=found).select_related("categoriser"),
    }
    return render(request, "categories/new.html", context)


def report(request: Request, categoriser: UUID) -> HttpResponseBase:
    stored = fetch(request, StoredCategoriser, categoriser)
    if not stored.categories:
        return render_page(request, "base", stored, {})
    if stored.accuracy is None:
        return redirect("categories:paste", stored.pk)
    found = stored.report()
    if "format" in request.GET:
        headings = ["category", "training", "test", "precision", "recall", "f1"]
        rows = ([c.name, c.training, c.test, c.precision, c.recall, c.f1] for c in found.categories)
        return download(request, f"{stored.name} report", headings, rows)
    largest = sorted(found.categories, key=lambda category: -category.test)[: charts.MOST_CURVES]
    listed = charts.listed(found)
    context = {
        "report": found,
        "confusion": charts.confusion(found),
        "in_view": listed[: charts.MOST_IN_VIEW],
        "smaller": listed[charts.MOST_IN_VIEW :],
        **_curves(request, stored, largest),
    }
    return render_page(request, "report", stored, context)


def category(request: Request, categoriser: UUID, column: int) -> HttpResponseBase:
    stored = fetch(request, StoredCategoriser, categoriser)
    found = stored.report()
    if column >= len(found.categories):
        raise Http404
    shown = found.categories[column]
    if "format" in request.GET:
        rows = map(astuple, shown.telling)
        return download(request, f"{shown.name} strings", ["string", "score", "share"], rows)
    context = {
        "report": found,
        "category": shown,
        "baselines": [(baseline.name, baseline.f1[column]) for baseline in found.baselines],
        "ranges": RANGES,
        "tables": shown.code_lengths
        and [
            ("The category's documents", charts.code_lengths(shown.code_lengths.relevant)),
            ("Other documents", charts.code_lengths(shown.code_lengths.other)),
        ],
        **_curves(request, stored, [shown]),
    }
    return render_page(request, "category", stored, context)


def model_file(request: Request, categoriser: UUID) -> FileResponse:
    return fetch(request, StoredCategoriser, categoriser).download()


@require_POST
def delete(request: Request, categoriser: UUID) -> HttpResponse:
    stored = fetch(request, StoredCategoriser, categoriser, Right.OWN)
    stored.delete()
    messages.success(request, f"Deleted the categoriser {stored.name}.")
    return redirect("categories:index")


def _curves(
    request: Request, stored: StoredCategoriser, categories: list[CategoryResult]
) -> dict[str, object]:
    tested = reverse("categories:tested", args=[stored.pk])
    sees_corpus = stored.corpus.allows(request.user, Right.VIEW)

    def link(name: str, threshold: float) -> str:
        query = urlencode({"category": name, "near": threshold})
        return f"{tested}?{query}" if sees_corpus else ""

    return {
        "roc": charts.roc(categories, link),
        "precision_recall": charts.precision_recall(categories, link),
    }
