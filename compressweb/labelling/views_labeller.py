"""The pages that someone invited only to label may open. None shows another person's votes."""

from uuid import UUID, uuid4

import orjson
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Min
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.middleware import open_to_guests
from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.models import Corpus
from compressweb.labelling import answering
from compressweb.labelling.exchange import (
    AnswerIn,
    ExchangeIn,
    exchange,
    fetch_to_label,
    labels_of,
    replies,
)
from compressweb.labelling.forms import ProjectForm
from compressweb.labelling.models import Action, Project, Reason
from compressweb.ui.heatmap import Heatmap
from compressweb.ui.paging import paginate

_LONGEST_EXPLAINED = 20_000


def project_page(request: Request, project: Project, name: str, **context: object) -> HttpResponse:
    """Renders one of a project's pages, with the tabs that this person may open."""
    user = request.user
    context |= {
        "project": project,
        "labels": labels_of(project),
        "may_label": project.takes_labels_from(user),
        "may_view": project.allows(user, Right.VIEW),
        "sees_corpus": project.corpus.allows(user, Right.VIEW),
        "may_edit": project.allows(user, Right.EDIT),
    }
    return render(request, f"labelling/{name}.html", context)


@open_to_guests
def index(request: Request) -> HttpResponse:
    form = None
    if Corpus.visible_to(request.user, Right.EDIT).exists():
        form = ProjectForm(request.user, request.POST or None)
        if form.is_valid():
            return redirect(form.save())
    projects = paginate(request, Project.visible_to(request.user, Right.LABEL))
    return render(request, "labelling/index.html", {"page": projects, "form": form})


@open_to_guests
def label(request: Request, project: UUID) -> HttpResponse:
    found = fetch(request, Project, project, Right.LABEL)
    if not found.takes_labels_from(request.user):
        return redirect("labelling:progress", found.pk)
    return project_page(request, found, "label")


@open_to_guests
@require_POST
def sync(request: Request, project: UUID) -> HttpResponse:
    found = fetch_to_label(request, project)
    try:
        sent = ExchangeIn.model_validate(orjson.loads(request.body))
    except ValueError:
        raise BadRequest from None
    reply = exchange(found, request.user, sent).model_dump_json()
    return HttpResponse(reply, content_type="application/json")


@open_to_guests
def guess(request: Request, project: UUID, number: int) -> HttpResponse:
    found = fetch_to_label(request, project)
    question = get_object_or_404(found.questions, user=request.user, number=number)
    context: dict[str, object] = {"held_out": question.reason == Reason.CHECK}
    if found.trained and not context["held_out"]:
        text = found.store().document(number).content[:_LONGEST_EXPLAINED]
        why = found.model().explain(text)
        sides = f"for {why.shown.category}", "against"
        context |= {"guess": why.shown, "heatmap": Heatmap(text, why.characters, *sides, " bits")}
    return render(request, "labelling/guess.html", context)


@open_to_guests
def history(request: Request, project: UUID) -> HttpResponse:
    found = fetch_to_label(request, project)
    if request.method == "POST":
        return answer_by_form(request, found)
    answered = found.questions.filter(user=request.user).exclude(answered=None)
    # In the order first answered, so that a row stays put when its answer is changed.
    shown = paginate(request, answered.annotate(first=Min("answers__pk")).order_by("-first"))
    entries = found.store().entries(question.number for question in shown)
    rows = [(each, entry, uuid4()) for each, entry in zip(shown, entries, strict=True)]
    return project_page(request, found, "history", page=shown, rows=rows)


@open_to_guests
def document(request: Request, project: UUID, number: int) -> HttpResponse:
    found = fetch(request, Project, project, Right.LABEL)
    if not found.allows(request.user, Right.VIEW):
        get_object_or_404(found.questions, user=request.user, number=number)
    if number >= found.store().count:
        raise Http404
    return project_page(request, found, "document", document=found.store().document(number))


def posted_answer(request: Request) -> AnswerIn:
    """From a form of labelling/choices.html."""
    sent = {name: request.POST.get(name) or None for name in ("token", "number", "label")}
    try:
        action = Action.LABEL if sent["label"] else Action.SKIP
        return AnswerIn.model_validate(sent | {"action": action})
    except ValueError:
        raise BadRequest from None


def answer_by_form(request: Request, project: Project, *, unasked: bool = False) -> HttpResponse:
    answer = posted_answer(request)
    refused = answering.record(project, request.user, replies([answer]), unasked=unasked)
    for cause in refused.values():
        messages.error(request, cause)
    return redirect(f"{request.get_full_path()}#document-{answer.number}")
