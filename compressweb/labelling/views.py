"""A project's pages for those who run it."""

from collections.abc import Callable
from dataclasses import astuple
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.models import Corpus
from compressweb.corpora.search import LONGEST_QUERY, snippet
from compressweb.corpora.selection import Selection
from compressweb.labelling import advice, answering, charts, starting
from compressweb.labelling.forms import CLASSIFIERS, STRATEGIES, SettingsForm
from compressweb.labelling.models import Project
from compressweb.labelling.plan import plan_of
from compressweb.labelling.tables import TABLES
from compressweb.labelling.tally import Outcome, Tally
from compressweb.labelling.views_labeller import answer_by_form, posted_answer, project_page
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.active.methods import Classifier, Strategy
from engine.errors import InputError

_LISTS: dict[str, tuple[str, Callable[[Outcome], bool]]] = {
    "disputed": ("To settle", lambda outcome: outcome.status == "disputed"),
    "settled": ("Settled", lambda outcome: outcome.status == "settled"),
    "held-out": ("Held out", lambda outcome: outcome.held_out),
    "all": ("All labelled", lambda outcome: True),
}


def progress(request: Request, project: UUID) -> HttpResponseBase:
    found = fetch(request, Project, project)
    tally, assessment = Tally(found), advice.assessment_of(found)
    if "format" in request.GET:
        headings = ["labelled", "accuracy", "low", "high"]
        return download(request, f"{found.name} curve", headings, map(astuple, assessment.curve))
    agreement = tally.agreement()
    return project_page(
        request,
        found,
        "progress",
        advice=advice.on_stopping(found, tally),
        assessment=assessment,
        last=assessment.curve[-1] if assessment.curve else None,
        curve=charts.learning_curve(found, assessment),
        examples=[(tally.names[label], size) for label, size in tally.examples().items()],
        tally=tally,
        left=plan_of(found).size + len(plan_of(found).seeds) - len(tally.outcomes),
        agreement=agreement,
        on_agreement=advice.on_agreement(agreement),
    )


def documents(request: Request, project: UUID) -> HttpResponse:
    """The labelled documents with their votes, where disagreements are settled."""
    found = fetch(request, Project, project)
    if request.method == "POST":
        answer = posted_answer(request)
        try:
            answering.settle(found, request.user, answer.number, answer.label)
        except InputError as error:
            messages.error(request, str(error))
        return redirect(f"{request.get_full_path()}#document-{answer.number}")
    tally = Tally(found)
    show = request.GET.get("show", "disputed" if tally.disputed() else "all")
    if show not in _LISTS:
        raise Http404
    page = paginate(request, [n for n, each in tally.outcomes.items() if _LISTS[show][1](each)])
    rows = []
    for entry in found.store().entries(page):
        outcome = tally.outcomes[entry.number]
        votes = [(vote.who, tally.names[vote.label]) for vote in outcome.votes]
        rows.append((entry, outcome, votes, tally.names.get(outcome.label or 0), uuid4()))
    lists = [(key, name) for key, (name, _) in _LISTS.items()]
    return project_page(request, found, "documents", page=page, rows=rows, lists=lists, show=show)


def search(request: Request, project: UUID) -> HttpResponse:
    """For starting a label so rare that no question would find it."""
    found = fetch(request, Project, project, Right.EDIT)
    if request.method == "POST":
        return answer_by_form(request, found, unasked=True)
    query, numbers = request.GET.get("q", "")[:LONGEST_QUERY].strip(), list[int]()
    try:
        numbers = found.corpus.select(Selection(q=query), found.revision).tolist() if query else []
    except InputError as error:
        messages.error(request, str(error))
    page, store = paginate(request, numbers), found.store()
    own = found.questions.filter(user=request.user, number__in=page.object_list)
    given = dict(own.values_list("number", "label"))
    rows = [
        (entry, snippet(document.content, query), given.get(entry.number), uuid4())
        for entry, document in zip(store.entries(page), store.documents(page), strict=True)
    ]
    return project_page(request, found, "search", query=query, page=page, rows=rows)


def results(request: Request, project: UUID) -> HttpResponse:
    found = fetch(request, Project, project)
    if request.method == "POST":
        starting.predict(found, request.user)
        return redirect(request.path)
    tally = Tally(found)
    return project_page(
        request,
        found,
        "results",
        may_keep=found.corpus.allows(request.user, Right.EDIT),
        disputed=len(tally.disputed()),
        learnable=sum(map(bool, tally.examples().values())) > 1,
    )


def table(request: Request, project: UUID, table: str) -> HttpResponseBase:
    found = fetch(request, Project, project)
    if table not in TABLES:
        raise Http404
    return download(request, f"{found.name} {table}", *TABLES[table](found))


@require_POST
def keep(request: Request, project: UUID) -> HttpResponse:
    found = fetch(request, Project, project)
    fetch(request, Corpus, found.corpus_id)  # the categoriser will be one of the corpus's results
    return redirect(starting.keep(found, request.user))


def settings(request: Request, project: UUID) -> HttpResponse:
    found = fetch(request, Project, project, Right.EDIT)
    form = SettingsForm(found, request.POST or None)
    if form.is_valid():
        try:
            form.save()
            messages.success(request, "Saved.")
            return redirect(request.path)
        except InputError as error:
            form.add_error(None, str(error))
    method = STRATEGIES[Strategy(found.strategy)], CLASSIFIERS[Classifier(found.classifier)]
    owned = found.allows(request.user, Right.OWN)
    return project_page(request, found, "settings", form=form, method=method, owned=owned)


@require_POST
def delete(request: Request, project: UUID) -> HttpResponse:
    found = fetch(request, Project, project, Right.OWN)
    found.delete()
    messages.success(request, f"Deleted {found.name} and its labels.")
    return redirect("labelling:index")
