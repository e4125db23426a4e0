from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.corpora.models import Corpus
from compressweb.groups import charts, comparing, tables
from compressweb.groups import grouping as sorting
from compressweb.groups.forms import GroupingForm, RenameForm
from compressweb.groups.models import SEEDING_NAMES, Grouping
from compressweb.ui.downloads import download

_TAB = "groups:latest"


def latest(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    grouping = Grouping.objects.filter(corpus=found).only("pk").first()
    return redirect(grouping) if grouping else redirect("groups:new", found.pk)


def new(request: Request, corpus: UUID) -> HttpResponse:
    found = fetch(request, Corpus, corpus)
    form = GroupingForm(request.user, found, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        sorting.start(grouping := form.grouping())
        return redirect(grouping)
    return render(request, "groups/new.html", {"corpus": found, "form": form, "tab": _TAB})


def detail(request: Request, grouping: UUID) -> HttpResponseBase:
    found = fetch(request, Grouping, grouping)
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} groups", *tables.groups(found))
    groups, by_label = found.listed(), request.GET.get("colour") == "label"
    typical = found.store().entries(group.typical for group in groups)
    others = Grouping.objects.filter(corpus=found.corpus).defer("points", "trials", "seeds")
    context = {
        "rows": [
            (group, entry, charts.colour(group.position), group.size / found.grouped_count)
            for group, entry in zip(groups, typical, strict=True)
        ],
        "map": groups and charts.corpus_map(found, groups, by_label=by_label),
        "by_label": by_label,
        "groupings": others[:20],
    }
    return _page(request, "groups/grouping.html", found, context)


def members(request: Request, grouping: UUID) -> HttpResponseBase:
    found = fetch(request, Grouping, grouping)
    return download(request, f"{found.corpus.name} by group", *tables.members(found))


@require_POST
def rename(request: Request, grouping: UUID, position: int) -> HttpResponse:
    found, form = fetch(request, Grouping, grouping), RenameForm(request.POST)
    group = get_object_or_404(found.groups, position=position)
    if not form.is_valid():
        messages.error(request, f"The group was not renamed. {form.errors['name'][0]}")
        return redirect(found)
    sorting.rename(group, form.cleaned_data["name"])
    return redirect(f"{found.get_absolute_url()}#group-{position}")


def comparison(request: Request, grouping: UUID) -> HttpResponseBase:
    found = fetch(request, Grouping, grouping)
    if request.method == "POST":
        comparing.start(found)
        return redirect(request.path)
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} seedings", *tables.comparison(found))
    summaries = comparing.summaries(found)
    k = min((each.k for each in summaries), key=lambda k: abs(k - found.wanted), default=0)
    context = {
        "curves": charts.comparison_curves(summaries),
        "k": k,
        "rows": [(SEEDING_NAMES[each.seeding], each) for each in summaries if each.k == k],
        "trials": comparing.TRIALS,
    }
    return _page(request, "groups/comparison.html", found, context)


@require_POST
def delete(request: Request, grouping: UUID) -> HttpResponse:
    found = fetch(request, Grouping, grouping)
    found.delete()
    return redirect(_TAB, found.corpus_id)


def _page(
    request: Request, template: str, grouping: Grouping, more: Mapping[str, object]
) -> HttpResponse:
    context = {"corpus": grouping.corpus, "tab": _TAB, "grouping": grouping}
    return render(request, template, {**context, **more})
