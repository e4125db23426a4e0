"""Making, listing, renaming and deleting corpora."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora import example, importing
from compressweb.corpora.forms import ConfirmForm, NameForm, UploadForm
from compressweb.corpora.models import Corpus, Upload
from compressweb.jobs import lifecycle
from compressweb.ui.features import links
from compressweb.ui.paging import paginate


def index(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return redirect(importing.receive(request.user, form.cleaned_data["upload"]))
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
    assert found.preview
    initial = {"name": importing.suggested_name(found)}
    form = ConfirmForm(found.preview, request.POST or None, initial=initial)
    if form.is_valid():
        return redirect(importing.confirm(found, form.cleaned_data["name"], form.options()))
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
    return render(request, "corpora/about.html", {"corpus": found, "form": form})


@require_POST
def delete(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    found.delete()
    messages.success(request, f"Deleted {found.name} and its results.")
    return redirect("corpora:index")
