"""Applying a categoriser to a corpus."""

from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.categories import jobs
from compressweb.categories.forms import ApplyForm
from compressweb.categories.models import Application, StoredCategoriser
from compressweb.categories.pages import render_page
from compressweb.categories.predictions import Predictions
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate


def use(request: Request, categoriser: UUID) -> HttpResponse:
    stored = fetch(request, StoredCategoriser, categoriser, Right.VIEW)
    form = ApplyForm(request.user, request.POST or None)
    if stored.categories and form.is_valid():
        jobs.start_applying(started := form.application(stored))
        return redirect(started)
    applications = Application.visible_to(request.user).filter(categoriser=stored)
    context = {
        "form": form,
        "applications": applications.select_related("corpus"),
        "may_delete": stored.allows(request.user, Right.OWN),
    }
    return render_page(request, "use", stored, context)


def application(request: Request, application: UUID) -> HttpResponseBase:
    found = fetch(request, Application, application)
    context = {"corpus": found.corpus, "tab": "categories:new", "application": found}
    if found.counts is None:
        return render(request, "categories/application.html", context)
    predictions = Predictions(found.path, request.GET.get("category", ""))
    if "format" in request.GET:
        rows = ([p.id, p.labels, *next(iter(p.scores.items()), (None, None))] for p in predictions)
        headings = ["id", "labels", "likeliest", "probability"]
        return download(request, f"{found.corpus.name} predictions", headings, rows)
    page = paginate(request, predictions)
    entries = found.store().entries(prediction.number for prediction in page)
    listed = [
        (entry, [(name, prediction.scores[name]) for name in prediction.labels])
        for entry, prediction in zip(entries, page, strict=True)
    ]
    explainable = found.categoriser.allows(request.user, Right.VIEW)
    shown = {"page": page, "rows": listed, "explainable": explainable}
    return render(request, "categories/application.html", context | shown)
