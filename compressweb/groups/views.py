from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from compressweb.accounts.ownership import Request, fetch
from compressweb.explore.pages import RunPages
from compressweb.groups import charts, comparing, tables
from compressweb.groups import grouping as sorting
from compressweb.groups.forms import GroupingForm, RenameForm
from compressweb.groups.models import SEEDING_NAMES, Grouping
from compressweb.ui.downloads import download

pages = RunPages("groups", Grouping, GroupingForm, GroupingForm.start)


def detail(request: Request, grouping: UUID) -> HttpResponseBase:
    found = fetch(request, Grouping, grouping)
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} groups", *tables.groups(found))
    groups, by_label = found.listed(), request.GET.get("colour") == "label"
    typical = found.store().entries(group.typical for group in groups)
    context = {
        "rows": [
            (group, entry, charts.colour(group.position), group.size / found.grouped_count)
            for group, entry in zip(groups, typical, strict=True)
        ],
        "map": groups and charts.corpus_map(found, groups, by_label=by_label),
        "by_label": by_label,
        "grouping": found,
        "runs": pages.runs_of(found.corpus).defer("points", "trials", "seeds"),
    }
    return pages.render(request, "grouping", found.corpus, context)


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
        "grouping": found,
        "curves": charts.comparison_curves(summaries),
        "k": k,
        "rows": [(SEEDING_NAMES[each.seeding], each) for each in summaries if each.k == k],
        "trials": comparing.TRIALS,
    }
    return pages.render(request, "comparison", found.corpus, context)
