"""Why a text gets its categories: pasted, tested, or in a corpus."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse, HttpResponseBase

from compressweb.accounts.models import Right
from compressweb.accounts.ownership import Request, fetch
from compressweb.categories.forms import PasteForm
from compressweb.categories.labels import essence
from compressweb.categories.models import StoredCategoriser
from compressweb.categories.outcomes import OutcomesForm
from compressweb.categories.pages import render_page
from compressweb.corpora.models import Corpus
from compressweb.ui.downloads import download
from compressweb.ui.heatmap import Heatmap
from compressweb.ui.paging import paginate
from engine.categories.categoriser import Categoriser

_FEWEST_SHOWN, _MOST_SHOWN = 3, 6  # of the ranking
_UNLIKELY = 0.001


def paste(request: Request, categoriser: UUID) -> HttpResponse:
    """Nothing that is pasted is stored."""
    stored = fetch(request, StoredCategoriser, categoriser, Right.VIEW)
    form = PasteForm(request.POST or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid() and (text := form.cleaned_data["text"]).strip():
        context |= _explained(stored.model(), text, request.POST.get("category"))
    fragment = request.headers.get("HX-Request")
    return render_page(request, "explanation" if fragment else "paste", stored, context)


def tested(request: Request, categoriser: UUID) -> HttpResponseBase:
    stored = fetch(request, StoredCategoriser, categoriser)
    fetch(request, Corpus, stored.corpus_id)  # the model may have been shared without its corpus
    heading, outcomes = OutcomesForm(request.GET).choose(stored.report())
    if "format" in request.GET:
        table = ([outcome.id, outcome.labels, outcome.predicted] for outcome in outcomes)
        return download(request, f"{stored.name} tests", ["id", "labels", "predicted"], table)
    page = paginate(request, outcomes)
    entries = stored.store().entries(outcome.position for outcome in page)
    rows = [
        (entry, [(name, outcome.probabilities[name]) for name in outcome.predicted])
        for entry, outcome in zip(entries, page, strict=True)
    ]
    return render_page(request, "tested", stored, {"heading": heading, "page": page, "rows": rows})


def document(request: Request, categoriser: UUID, corpus: UUID, number: int) -> HttpResponse:
    """With `?tested`, as the report saw it: by a model that had not learned it."""
    stored, source = fetch(request, StoredCategoriser, categoriser), fetch(request, Corpus, corpus)
    if number >= source.count:
        raise Http404
    shown, model = source.store().document(number), stored.model(as_tested="tested" in request.GET)
    known = {essence(name): name for name in model.categories}
    labels = [(label, known.get(essence(label))) for label in shown.labels]
    context = {"document": shown, "labels": labels}
    context |= _explained(model, shown.content, request.GET.get("category"))
    return render_page(request, "document", stored, context)


def _explained(model: Categoriser, text: str, category: str | None) -> dict[str, Any]:
    why = model.explain(text, category if category in model.categories else None)
    name = why.shown.category
    likely = sum(ranked.probability >= _UNLIKELY for ranked in why.ranking[:_MOST_SHOWN])
    first = why.ranking[: max(_FEWEST_SHOWN, likely)]
    return {
        "why": why,
        "chosen": category in model.categories,
        "given": [ranked.category for ranked in why.ranking if ranked.given],
        "ranking": [r for r in why.ranking if r in first or r.given or r == why.shown],
        "categories": model.categories,
        "heatmap": Heatmap(text, why.characters, f"for {name}", "against", f" {why.unit}"),
    }
