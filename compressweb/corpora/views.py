"""Making, listing, renaming and deleting corpora."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora import example, importing
from compressweb.corpora.forms_import import ConfirmForm, NameForm, UploadForm
from compressweb.corpora.models import Corpus, Upload
from compressweb.corpora.report import read_report
from compressweb.jobs import lifecycle
from compressweb.ui.downloads import download
from compressweb.ui.features import links
from compressweb.ui.paging import paginate
from engine.errors import InputError

_PROBLEMS_SHOWN = 100


def index(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return _to_job(importing.receive(request.user, form.cleaned_data["upload"]))
    context = {
        "form": form,
        "page": paginate(request, Corpus.visible_to(request.user)),
        "uploads": Upload.visible_to(request.user),
    }
    return render(request, "corpora/index.html", context)


@require_POST
def load_example(request: Request) -> HttpResponse:
    if loaded := Corpus.visible_to(request.user).filter(credit=example.CREDIT).first():
        return redirect(loaded)
    return redirect(lifecycle.start("corpora.example", request.user, f"Loading the {example.NAME}"))


def confirm(request: Request, upload: UUID) -> HttpResponse:
    found = fetch(request, Upload, upload)
    if found.job and found.job.active:
        return redirect(found.job)
    if found.corpus_id:
        fetch(request, Corpus, found.corpus_id, Right.EDIT)
    form = ConfirmForm(found, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.submit())
    return render(request, "corpora/confirm.html", {"upload": found, "form": form})


@require_POST
def discard(request: Request, upload: UUID) -> HttpResponse:
    found = fetch(request, Upload, upload)
    if found.job:
        lifecycle.cancel(found.job)
    found.delete()
    return redirect("corpora:index")


def detail(request: Request, corpus: UUID) -> HttpResponse:
    return redirect(links("corpus_tabs")[0].view, fetch(request, Corpus, corpus).pk)


def about(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    form = NameForm(request.POST or None, initial={"name": found.name})
    if form.is_valid():
        Corpus.objects.filter(pk=found.pk).update(name=form.cleaned_data["name"])
        messages.success(request, "Renamed.")
        return redirect(request.path)
    context = {
        "corpus": found,
        "form": form,
        "upload_form": UploadForm(),
        "owned": found.allows(request.user, Right.OWN),
        "commonest_labels": [name for name, _ in Counter(found.totals.labels).most_common(5)],
        "reports": [
            (part, list(read_report(part.report_path, limit=_PROBLEMS_SHOWN)))
            for part in reversed(found.parts)
        ],
    }
    return render(request, "corpora/about.html", context)


@require_POST
def append(request: Request, corpus: UUID) -> HttpResponse:
    found, form = fetch(request, Corpus, corpus), UploadForm(request.POST, request.FILES)
    if form.is_valid():
        return _to_job(importing.receive(request.user, form.cleaned_data["upload"], found))
    messages.error(request, " ".join(map(str, form.errors["upload"])))
    return redirect("corpora:about", found.pk)


def report(request: Request, corpus: UUID, revision: int) -> HttpResponseBase:
    part = get_object_or_404(fetch(request, Corpus, corpus).imports, revision=revision)
    rows = (
        [p.place, "kept" if p.kept else "left out", p.reason] for p in read_report(part.report_path)
    )
    return download(request, f"{part} problems", ["place", "outcome", "reason"], rows)


def _to_job(upload: Upload) -> HttpResponse:
    return redirect("jobs:detail", upload.job_id)


@require_POST
def delete(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus, Right.OWN)
    try:
        found.remove()
    except InputError as error:
        messages.error(request, str(error))
        return redirect("corpora:about", found.pk)
    messages.success(request, f"Deleted {found.name} and its results.")
    return redirect("corpora:index")
