"""The paste page. Until it is taught, a paste lives only in the request and its response."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django_htmx.http import push_url

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request
from compressweb.spam import filters
from compressweb.spam.example_mail import EXAMPLES
from compressweb.spam.forms import DropForm, PasteForm
from compressweb.spam.models import AnyFilter, Starter, StoredFilter
from compressweb.spam.presenting import colourings
from engine.errors import InputError
from engine.spam.message import Label


def index(request: Request) -> HttpResponse:
    return redirect(StoredFilter.objects.filter(owner=request.user).first() or Starter())


@never_cache
@sensitive_post_parameters()
def paste(request: Request, spam_filter: UUID | None = None) -> HttpResponse:
    teaching = bool(request.POST.get("label"))
    found = filters.find(request, spam_filter, Right.EDIT if teaching else Right.VIEW)
    example = EXAMPLES.get(request.GET.get("example", ""))
    form = PasteForm(request.POST or {"text": example.text if example else ""})
    if request.FILES:
        drop = DropForm(request.POST, request.FILES)
        form = PasteForm.showing(drop.cleaned_data["eml"]) if drop.is_valid() else form
        return paste_page(request, found, form, drop=drop)
    if teaching and form.is_valid():
        return _teach(request, found, form)
    if request.headers.get("HX-Target") == "verdict":
        return render(request, "spam/verdict.html", _verdict(found, form))
    return paste_page(request, found, form)


def paste_page(request: Request, found: AnyFilter, form: PasteForm, **extra: Any) -> HttpResponse:
    context = {"drop": DropForm(), "examples": EXAMPLES, **_verdict(found, form), **extra}
    return filter_page(request, "paste", found, context)


def filter_page(
    request: Request, template: str, found: AnyFilter, context: dict[str, Any]
) -> HttpResponse:
    """A page under a filter's heading and tabs."""
    frame = {
        "stored": found,
        "filters": [*StoredFilter.visible_to(request.user), Starter()],
        "owns": isinstance(found, StoredFilter) and found.allows(request.user, Right.OWN),
    }
    return render(request, f"spam/{template}.html", frame | context)


def _teach(request: Request, found: AnyFilter, form: PasteForm) -> HttpResponse:
    """Answers with the whole page, since a redirect could not carry the text."""
    stored, label = filters.changeable(found, request.user), Label(form.cleaned_data["label"])
    try:
        told: dict[str, object] = {"taught": filters.teach(stored, form.message(), label)}
    except InputError as error:
        told = {"problem": error}
    request.path = stored.get_absolute_url()  # the page moves there from the starter
    response = paste_page(request, stored, form, label=label, copied=stored is not found, **told)
    return push_url(response, request.path)


def _verdict(found: AnyFilter, form: PasteForm) -> dict[str, Any]:
    shown = []
    if form.is_valid() and not found.damaged:
        shown = colourings(found.filter, form.message(), compare=form.cleaned_data["compare"])
    return {"stored": found, "form": form, "colourings": shown}
