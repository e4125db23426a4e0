"""Starting an evaluation, and its curves."""

from dataclasses import astuple
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.spam import charts, evaluating, filters, results, starter
from compressweb.spam.forms import LabelledForm, sent
from compressweb.spam.forms_evaluation import CutForm, PlanForm
from compressweb.spam.models import AnyFilter, SpamEvaluation, Starter
from compressweb.spam.variants import SETTINGS, Variant
from compressweb.spam.views import filter_page
from compressweb.spam.views_filters import save_threshold
from compressweb.spam.views_tested import scored
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.spam.message import Label

_WORST_SHOWN = 8


def new(request: Request) -> HttpResponse:
    plan, mail = PlanForm(*sent(request)), LabelledForm(*sent(request))
    if plan.is_valid() and mail.is_valid():
        evaluating.start(
            made := plan.evaluation(request.user, columns=mail.columns()), mail.uploads()
        )
        return redirect(made)
    page = paginate(request, SpamEvaluation.visible_to(request.user).select_related("job"))
    return render(request, "spam/evaluations.html", {"plan": plan, "mail": mail, "page": page})


def again(request: Request, spam_evaluation: UUID) -> HttpResponse:
    earlier = fetch(request, SpamEvaluation, spam_evaluation, Right.OWN)
    plan = PlanForm(*sent(request), initial=request.GET.dict())
    if not earlier.mail.path.exists():
        return redirect("spam:evaluations")
    if plan.is_valid():
        evaluating.start_again(made := plan.evaluation(request.user), earlier)
        return redirect(made)
    return render(request, "spam/again.html", {"evaluation": earlier, "plan": plan, "owns": True})


def report(request: Request, spam_evaluation: UUID) -> HttpResponseBase:
    """A POST saves a threshold, which changes a filter and not the evaluation."""
    evaluation = fetch(request, SpamEvaluation, spam_evaluation, Right.VIEW)
    context = {"evaluation": evaluation, "owns": evaluation.allows(request.user, Right.OWN)}
    if not evaluation.done:
        return render(request, "spam/evaluation.html", context)
    found = _explore(request, evaluation.results(), evaluation)
    if isinstance(found, HttpResponseBase):
        return found
    return render(request, "spam/report.html", context | found)


def of_starter(request: Request) -> HttpResponseBase:
    found = _explore(request, results.of_starter(), None)
    if isinstance(found, HttpResponseBase):
        return found
    return filter_page(request, "starter_accuracy", Starter(), found)


@require_POST
def delete(request: Request, spam_evaluation: UUID) -> HttpResponse:
    evaluation = fetch(request, SpamEvaluation, spam_evaluation, Right.OWN)
    evaluation.delete()
    messages.success(request, f"Deleted the evaluation on {evaluation.name}.")
    return redirect("spam:evaluations")


def _explore(
    request: Request, found: results.Results, evaluation: SpamEvaluation | None
) -> HttpResponseBase | dict[str, Any]:
    """What every page of curves does: a response, or else the context for the whole page."""
    if "format" in request.GET:
        headings = ["filter", "one_minus_auc", "low", "high", "p_against_best"]
        rows = ([o.variant.name, *astuple(o.area), o.p_value] for o in found.outcomes)
        return download(request, f"{evaluation or 'starter'} evaluation", headings, rows)
    trial, threshold = CutForm(request.POST or request.GET).chosen(found)
    outcome = found.outcomes[trial]
    if request.method == "POST":
        return _save(request, outcome.variant, trial, threshold)
    cut = charts.Cut.of(outcome, threshold)
    context = {"results": found, "trial": trial, "outcome": outcome, "cut": cut}
    if evaluation:
        worst = (outcome.evaluation.worst(label, _WORST_SHOWN, threshold) for label in Label)
        lists = [scored(evaluation, outcome, numbers, threshold) for numbers in worst]
        context |= {"evaluation": evaluation, "worst": list(zip(Label, lists, strict=True))}
    if request.headers.get("HX-Target") == "cut":
        return render(request, "spam/cut_moved.html", context)
    context["roc"] = charts.roc(found, trial, cut, _link)
    context["targets"] = _targets(request, outcome.variant)
    if outcome.learning_curve:
        context["learning"] = charts.learning(found, trial, _link)
    if evaluation and evaluation.varied:
        context["sweep"] = charts.sweep(found, evaluation.varied, _link)
        context["setting"] = SETTINGS[evaluation.varied]
    return context


def _link(trial: int, threshold: float | None = None) -> str:
    return (
        f"?{urlencode({'trial': trial, 'threshold': '' if threshold is None else threshold})}#roc"
    )


def _targets(request: Request, variant: Variant) -> list[AnyFilter]:
    """The filters that could take this variant's threshold."""
    targets: list[AnyFilter] = [*filters.scoring_like(request.user, variant.recipe)]
    copied = any(target.from_starter for target in targets)
    return [*targets, Starter()] if variant.recipe == starter.RECIPE and not copied else targets


def _save(request: Request, variant: Variant, trial: int, threshold: float | None) -> HttpResponse:
    targets = {str(target.pk or ""): target for target in _targets(request, variant)}
    if not (target := targets.get(request.POST.get("filter", "none"))):
        raise Http404
    save_threshold(request, filters.changeable(target, request.user), threshold)
    return redirect(request.path + _link(trial, threshold).removesuffix("#roc"))
