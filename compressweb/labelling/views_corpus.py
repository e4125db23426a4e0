"""A corpus's tab: starting a project, and simulating the strategies."""

from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.models import Corpus
from compressweb.labelling import charts, starting
from compressweb.labelling.forms import CLASSIFIERS, STRATEGIES, ComparisonForm, ProjectForm
from compressweb.labelling.models import Comparison, Project
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.active.methods import Classifier, Strategy

_TAB = "labelling:corpus"


def start(request: Request, corpus: UUID) -> HttpResponse:
    found, simulating = fetch(request, Corpus, corpus), "budget" in request.POST
    form = ProjectForm(request.user, None if simulating else request.POST or None, only=found)
    if form.is_valid():
        return redirect(form.save())
    simulation = ComparisonForm(request.user, found, request.POST if simulating else None)
    if simulation.is_valid():
        return redirect(starting.compare(simulation.comparison()).url)
    context = {
        "corpus": found,
        "form": form,
        "simulation": simulation,
        "projects": Project.objects.filter(corpus=found),
        "comparisons": Comparison.objects.filter(corpus=found)[:20],
    }
    return render(request, "labelling/corpus.html", context)


def comparison(request: Request, comparison: UUID) -> HttpResponseBase:
    found = fetch(request, Comparison, comparison)
    curves = list(found.curves.all())
    if "format" in request.GET:
        rows = (
            [curve.strategy, found.seed + curve.repeat, size, accuracy]
            for curve in curves
            for size, accuracy in enumerate(curve.accuracies, 1)
        )
        headings = ["strategy", "seed", "labelled", "accuracy"]
        return download(request, f"{found.corpus.name} simulation", headings, rows)
    means = charts.mean_curves(curves)
    context = {
        "corpus": found.corpus,
        "tab": _TAB,
        "comparison": found,
        "classifier": CLASSIFIERS[Classifier(found.classifier)],
        "means": means,
        "chart": charts.strategy_curves(found, means),
    }
    if asked := next((c for c in curves if c.strategy == request.GET.get("strategy")), None):
        page = paginate(request, asked.numbers)
        name = STRATEGIES[Strategy(asked.strategy)]
        context |= {"page": page, "entries": found.store().entries(page), "strategy": name}
    return render(request, "labelling/comparison.html", context)


@require_POST
def delete_comparison(request: Request, comparison: UUID) -> HttpResponse:
    found = fetch(request, Comparison, comparison)
    found.delete()
    return redirect(_TAB, found.corpus_id)
