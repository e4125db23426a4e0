"""Scoring a mailbox, and its verdicts."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.spam import filters, jobs
from compressweb.spam.forms import MailboxForm, PasteForm, VerdictsForm, sent
from compressweb.spam.models import AnyFilter, Mailbox, Starter
from compressweb.spam.views import filter_page, paste_page
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.spam.verdicts import Verdict

_HEADINGS = {"number": "No.", "sender": "From", "subject": "Subject", "score": "Score"}
_DOWNLOADED = ["name", "sender", "subject", "verdict", "score", "probability"]


def upload(request: Request, spam_filter: UUID | None = None) -> HttpResponse:
    found = filters.find(request, spam_filter, Right.VIEW)
    form = MailboxForm(*sent(request))
    if form.is_valid():
        return redirect(jobs.start_scoring(found, request.user, form.cleaned_data["mail"]).url)
    mailboxes = Mailbox.visible_to(request.user).select_related("job", "scored_by")
    context = {"form": form, "page": paginate(request, mailboxes)}
    return filter_page(request, "mailboxes", found, context)


def verdicts(request: Request, mailbox: UUID) -> HttpResponseBase:
    found = fetch(request, Mailbox, mailbox)
    context: dict[str, object] = {"mailbox": found}
    if found.counts is not None:
        chosen = VerdictsForm(request.GET).chosen()
        entries = found.mail.entries(**chosen)
        if "format" in request.GET:
            rows = ([getattr(entry, column) for column in _DOWNLOADED] for entry in entries)
            return download(request, f"{found.name} verdicts", _DOWNLOADED, rows)
        page = paginate(request, entries, 50)
        context["counts"] = [(verdict.value, found.counts[verdict]) for verdict in Verdict]
        context |= {"page": page, "columns": _columns(chosen["sort"]), **chosen}
    return filter_page(request, "mailbox", _filter_of(request, found), context)


@never_cache
def message(request: Request, mailbox: UUID, message: int) -> HttpResponse:
    """On the paste page, so that it can be edited and taught."""
    found = fetch(request, Mailbox, mailbox)
    if found.counts is None or not (entries := found.mail.pick([message])):
        raise Http404
    form = PasteForm.showing(found.mail.message(message))
    return paste_page(request, _filter_of(request, found), form, mailbox=found, entry=entries[0])


@require_POST
def delete(request: Request, mailbox: UUID) -> HttpResponse:
    found = fetch(request, Mailbox, mailbox, Right.OWN)
    back = _filter_of(request, found).pk
    found.delete()
    messages.success(request, f"Deleted {found.name} and its verdicts.")
    return redirect("spam:mailboxes", back) if back else redirect("spam:starter_mailboxes")


def _filter_of(request: Request, mailbox: Mailbox) -> AnyFilter:
    """The starter stands in for a filter that is no longer shared."""
    stored = mailbox.scored_by
    if not stored or not stored.allows(request.user, Right.VIEW):
        return Starter()
    request.read_only = not stored.allows(request.user, Right.EDIT)
    return stored


def _columns(sort: str) -> list[dict[str, str]]:
    """Each heading, the order that a click on it gives, and the order that it has now."""
    now = {sort.removeprefix("-"): "descending" if sort.startswith("-") else "ascending"}
    return [
        {"title": title, "sort": f"-{name}" if sort == name else name, "now": now.get(name, "none")}
        for name, title in _HEADINGS.items()
    ]
