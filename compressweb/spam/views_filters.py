"""Making, training and looking after a filter."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.spam import filters, jobs, lessons
from compressweb.spam.forms import (
    FilterForm,
    LabelledForm,
    NameForm,
    RevisionForm,
    ThresholdForm,
    sent,
)
from compressweb.spam.models import StoredFilter
from compressweb.spam.views import filter_page
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.errors import InputError
from engine.spam.message import Label


def new(request: Request) -> HttpResponse:
    form = FilterForm(*sent(request), initial={"name": "My mail"})
    mail = LabelledForm(*sent(request))
    if form.is_valid() and mail.is_valid():
        stored = filters.create(request.user, **form.cleaned_data)
        jobs.start_training(stored, request.user, mail.uploads(), mail.columns())
        return redirect("spam:train", stored.pk)
    return render(request, "spam/new.html", {"form": form, "mail": mail})


def train(request: Request, spam_filter: UUID) -> HttpResponse:
    stored = fetch(request, StoredFilter, spam_filter, Right.EDIT)
    mail = LabelledForm(*sent(request))
    if mail.is_valid():
        jobs.start_training(stored, request.user, mail.uploads(), mail.columns())
        return redirect(request.path)
    trainings = stored.trainings.select_related("job")[:20]
    return filter_page(request, "train", stored, {"mail": mail, "trainings": trainings})


def taught(request: Request, spam_filter: UUID) -> HttpResponseBase:
    """The log is for the owner alone: it holds the mail itself."""
    stored = fetch(request, StoredFilter, spam_filter, Right.OWN)
    if (form := RevisionForm(*sent(request))).is_valid():
        label = form.cleaned_data["label"]
        with _telling(request, f"Corrected to {label}." if label else "Forgotten."):
            filters.revise(stored, form.cleaned_data["key"], Label(label) if label else None)
        return redirect(request.get_full_path())
    if stored.training_job:
        return filter_page(request, "filter", stored, {})
    found = lessons.taught(stored.log_path, request.GET.get("label", ""), request.GET.get("q", ""))
    if "format" in request.GET:
        rows = ([each.key, each.label, each.subject, each.excerpt] for each in found)
        return download(request, f"{stored} taught", ["key", "label", "subject", "excerpt"], rows)
    return filter_page(request, "taught", stored, {"page": paginate(request, found)})


def manage(request: Request, spam_filter: UUID) -> HttpResponse:
    stored = fetch(request, StoredFilter, spam_filter)
    form = NameForm(*sent(request), initial={"name": stored.name})
    if form.is_valid():
        StoredFilter.objects.filter(pk=stored.pk).update(**form.cleaned_data)
        messages.success(request, "Renamed.")
        return redirect(request.path)
    return filter_page(request, "manage", stored, {"form": form})


def file(request: Request, spam_filter: UUID) -> HttpResponseBase:
    stored = fetch(request, StoredFilter, spam_filter)
    return redirect(stored) if stored.damaged else filters.download(stored)


@require_POST
def threshold(request: Request, spam_filter: UUID) -> HttpResponse:
    stored = fetch(request, StoredFilter, spam_filter)
    if (form := ThresholdForm(request.POST)).is_valid():
        save_threshold(request, stored, form.cleaned_data["threshold"])
    return redirect("spam:manage", stored.pk)


@require_POST
def delete(request: Request, spam_filter: UUID) -> HttpResponse:
    stored = fetch(request, StoredFilter, spam_filter, Right.OWN)
    filters.delete(stored)
    messages.success(request, f"Deleted {stored.name}, with its log and its scored mailboxes.")
    return redirect("spam:index")


def save_threshold(request: Request, stored: StoredFilter, value: float | None) -> None:
    start = "its usual threshold" if value is None else f"a score of {value:.4g}"
    with _telling(request, f"{stored.name} now calls mail spam from {start}."):
        filters.set_threshold(stored, value)


@contextmanager
def _telling(request: Request, success: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, success)
