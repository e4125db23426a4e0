from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.models import Corpus
from compressweb.explore import presenting, sampling
from compressweb.explore.forms import MoreForm, SampleForm
from compressweb.explore.models import MOST_PICKS, Sample
from compressweb.ui.downloads import download

_TAB = "explore:latest"


def latest(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    sample = Sample.objects.filter(corpus=found).first()
    return redirect(sample) if sample else redirect("explore:new", found.pk)


def new(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    form = SampleForm(request.user, found, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        sampling.start(sample := form.sample())
        return redirect(sample)
    return render(request, "explore/new.html", {"corpus": found, "form": form, "tab": _TAB})


def detail(request: Request, sample: UUID) -> HttpResponseBase:
    found = fetch(request, Sample, sample)
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} picks", *presenting.pick_table(found))
    context = _picks_context(found)
    context |= {
        "more": MoreForm(),
        "samples": Sample.objects.filter(corpus=found.corpus).select_related("background")[:20],
        "most_picks": MOST_PICKS,
    }
    return render(request, "explore/sample.html", context)


def fresh_picks(request: Request, sample: UUID, rank: int) -> HttpResponse:
    """The fragment that a running search's page polls: the picks after `rank`, if any."""
    found = fetch(request, Sample, sample)
    if not found.picks.filter(rank__gt=rank).exists():
        return HttpResponse(status=204)
    return render(request, "explore/fresh_picks.html", _picks_context(found) | {"after": rank})


def pick(request: Request, sample: UUID, rank: int) -> HttpResponse:
    found = fetch(request, Sample, sample)
    shown = get_object_or_404(found.picks, rank=rank)
    document = found.store().document(shown.number)
    context = {
        "corpus": found.corpus,
        "tab": _TAB,
        "sample": found,
        "pick": shown,
        "count": found.picks.count(),
        "document": document,
        "heatmap": presenting.heatmap(shown, document.content),
    }
    return render(request, "explore/pick.html", context)


@require_POST
def more(request: Request, sample: UUID) -> HttpResponse:
    found, form = fetch(request, Sample, sample), MoreForm(request.POST)
    if form.is_valid():
        sampling.pick_more(found, form.cleaned_data["count"])
    return redirect(f"{found.get_absolute_url()}#more")


@require_POST
def delete(request: Request, sample: UUID) -> HttpResponse:
    found = fetch(request, Sample, sample)
    found.delete()
    return redirect(_TAB, found.corpus_id)


def _picks_context(sample: Sample) -> dict[str, object]:
    rows = presenting.listed(sample.store(), sample.picks.defer("packed_scores"))
    return {
        "corpus": sample.corpus,
        "tab": _TAB,
        "sample": sample,
        "rows": rows,
        "after": 0,
        "last": rows[-1].pick if rows else None,
        "curve": presenting.curve(rows),
    }
