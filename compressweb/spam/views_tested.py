"""The messages behind an evaluation's curves."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.spam import evaluating
from compressweb.spam.forms_evaluation import CutForm
from compressweb.spam.mailstore import Entry
from compressweb.spam.models import SpamEvaluation
from compressweb.spam.presenting import coloured
from compressweb.spam.results import Outcome
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.spam.message import Label

_DOWNLOADED = ["name", "sender", "subject", "label", "verdict", "score"]


def mistakes(request: Request, spam_evaluation: UUID, trial: int) -> HttpResponseBase:
    """One class's mistakes, worst first. The download has every message."""
    evaluation, outcome = _fetch(request, spam_evaluation, trial)
    tested, (_, threshold) = outcome.evaluation, CutForm(request.GET).chosen(evaluation.results())
    if "format" in request.GET:
        entries = scored(evaluation, outcome, range(len(tested.scores)), threshold)
        rows = ([getattr(entry, column) for column in _DOWNLOADED] for entry in entries)
        return download(request, f"{evaluation} {outcome.variant.name} scores", _DOWNLOADED, rows)
    label = Label.SPAM if request.GET.get("label") == Label.SPAM else Label.HAM
    page = paginate(request, tested.worst(label, len(tested.scores), threshold), 50)
    context = {
        **_frame(request, evaluation, trial),
        "label": label,
        "page": page,
        "entries": scored(evaluation, outcome, list(page), threshold),
    }
    return render(request, "spam/mistakes.html", context)


def message(request: Request, spam_evaluation: UUID, trial: int, message: int) -> HttpResponse:
    """A POST starts the job that colours it, which anyone who may view it can ask for."""
    evaluation, outcome = _fetch(request, spam_evaluation, trial)
    _, threshold = CutForm(request.GET).chosen(evaluation.results())
    if not (entries := scored(evaluation, outcome, [message], threshold)):
        raise Http404
    if request.method == "POST":
        job = evaluating.start_explaining(evaluation, trial, message, request.user, request.path)
        return render(request, "jobs/progress.html", {"job": job})
    context = {**_frame(request, evaluation, trial), "entry": entries[0]}
    if why := evaluating.explanation(evaluation, trial, message):
        context["shown"] = coloured(outcome.evaluation.judgement(message, threshold), why)
    else:
        context["job"] = evaluating.explaining_job(evaluation, trial, message)
    return render(request, "spam/tested.html", context)


def scored(
    evaluation: SpamEvaluation, outcome: Outcome, numbers: Sequence[int], threshold: float | None
) -> list[Entry]:
    return [
        replace(entry, **outcome.evaluation.judgement(entry.number, threshold)._asdict())
        for entry in evaluation.mail.pick(numbers)
    ]


def _fetch(request: Request, pk: UUID, trial: int) -> tuple[SpamEvaluation, Outcome]:
    evaluation = fetch(request, SpamEvaluation, pk, Right.VIEW)
    if trial >= len(outcomes := evaluation.results().outcomes):
        raise Http404
    return evaluation, outcomes[trial]


def _frame(request: Request, evaluation: SpamEvaluation, trial: int) -> dict[str, object]:
    return {
        "evaluation": evaluation,
        "trial": trial,
        "variant": evaluation.variants[trial],
        "owns": evaluation.allows(request.user, Right.OWN),
    }
