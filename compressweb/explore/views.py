from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.explore import presenting, sampling
from compressweb.explore.forms import MoreForm, SampleForm
from compressweb.explore.models import MOST_PICKS, Sample
from compressweb.explore.pages import RunPages
from compressweb.ui.downloads import download

pages = RunPages("explore", Sample, SampleForm, SampleForm.start)


def detail(request: Request, sample: UUID) -> HttpResponseBase:
    found = fetch(request, Sample, sample)
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} picks", *presenting.pick_table(found))
    context = _picks_context(found) | {"more": MoreForm(), "most_picks": MOST_PICKS}
    context["runs"] = pages.runs_of(found.corpus).select_related("background")
    return pages.render(request, "sample", found.corpus, context)


def fresh_picks(request: Request, sample: UUID, rank: int) -> HttpResponse:
    """The fragment that a running search's page polls: the picks after `rank`, if any."""
    found = fetch(request, Sample, sample)
    if not found.picks.filter(rank__gt=rank).exists():
        return HttpResponse(status=204)
    return pages.render(
        request, "fresh_picks", found.corpus, _picks_context(found) | {"after": rank}
    )


def pick(request: Request, sample: UUID, rank: int) -> HttpResponse:
    found = fetch(request, Sample, sample)
    shown = get_object_or_404(found.picks, rank=rank)
    document = found.store().document(shown.number)
    context = {
        "sample": found,
        "pick": shown,
        "count": found.picks.count(),
        "previous": found.picks.filter(rank=rank - 1).first(),
        "next": found.picks.filter(rank=rank + 1).first(),
        "document": document,
        "heatmap": presenting.heatmap(shown, document.content),
    }
    return pages.render(request, "pick", found.corpus, context)


@require_POST
def more(request: Request, sample: UUID) -> HttpResponse:
    found, form = fetch(request, Sample, sample), MoreForm(request.POST)
    if form.is_valid():
        sampling.pick_more(found, form.cleaned_data["count"])
    return redirect(f"{found.get_absolute_url()}#more")


def _picks_context(sample: Sample) -> dict[str, object]:
    rows = presenting.listed(sample.store(), sample.picks.defer("packed_scores"))
    return {
        "sample": sample,
        "rows": rows,
        "after": 0,
        "last": rows[-1].pick if rows else None,
        "curve": presenting.curve(rows),
    }
