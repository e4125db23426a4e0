from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django_htmx.http import trigger_client_event

from compressweb.accounts.ownership import Request, fetch
from compressweb.explore.pages import RunPages
from compressweb.explore.presenting import heatmap
from compressweb.timeline import figure, reading
from compressweb.timeline.forms import TimelineForm, ViewForm
from compressweb.timeline.models import Timeline
from compressweb.ui.downloads import download
from compressweb.ui.paging import paginate
from engine.errors import InputError

pages = RunPages("timeline", Timeline, TimelineForm, TimelineForm.start)
_STORIES_A_PAGE = 150


def detail(request: Request, timeline: UUID) -> HttpResponseBase:
    found, form = fetch(request, Timeline, timeline), ViewForm(request.GET)
    view = form.view()
    if "format" in request.GET:
        return download(request, f"{found.corpus.name} timeline", *reading.story_table(found, view))
    job = found.job  # first, or it could end after the periods are read, and the page not poll
    context = _figure_context(found, view) | _stories_context(request, found, view)
    return pages.render(request, "detail", found.corpus, context | {"job": job, "form": form})


def figure_part(request: Request, timeline: UUID) -> HttpResponse:
    context = _figure_context(fetch(request, Timeline, timeline), ViewForm(request.GET).view())
    return render(request, "timeline/figure.html", context)


def stories_part(request: Request, timeline: UUID) -> HttpResponse:
    found, view = fetch(request, Timeline, timeline), ViewForm(request.GET).view()
    return render(request, "timeline/stories.html", _stories_context(request, found, view))


def growth(request: Request, timeline: UUID) -> HttpResponse:
    """What a running timeline's page polls, saying how many finished periods it has `seen`."""
    found = fetch(request, Timeline, timeline)
    finished = found.periods.filter(finished=True).count()
    if request.GET.get("seen") == str(finished):
        return HttpResponse(status=204)
    response = render(request, "timeline/growth.html", {"timeline": found, "finished": finished})
    return trigger_client_event(response, "timeline:grown")


def story(request: Request, timeline: UUID, story: int) -> HttpResponse:
    found = fetch(request, Timeline, timeline)
    stories = reading.stories_of(found)
    shown = get_object_or_404(stories, number=story)
    period, document = shown.period, found.store().document(shown.number)
    earlier = Q(period__start__lt=period.start) | Q(period=period, rank__lt=shown.rank)
    periods_before = found.periods.filter(start__lt=period.start).count()
    context = {
        "timeline": found,
        "pick": shown,
        "previous": stories.filter(earlier).last(),
        "next": stories.exclude(earlier).exclude(pk=shown.pk).first(),
        "page_number": periods_before // _page_size(found) + 1,
        "document": document,
        "heatmap": heatmap(shown, document.content),
    }
    return pages.render(request, "story", found.corpus, context)


def _page_size(timeline: Timeline) -> int:
    """In periods."""
    return _STORIES_A_PAGE // timeline.wanted


def _figure_context(timeline: Timeline, view: reading.View) -> dict[str, object]:
    periods, followed, problem = list(reading.periods_of(timeline)), None, ""
    if view.keyword:
        try:
            followed = reading.follow(timeline, periods, view.keyword)
        except InputError as error:
            problem = str(error)
    return {
        "corpus": timeline.corpus,
        "timeline": timeline,
        "period_count": len(periods),
        "finished": sum(period.finished for period in periods),
        "chart": periods and figure.chart(timeline, periods, view, followed),
        "followed": followed,
        "problem": problem,
    }


def _stories_context(request: Request, timeline: Timeline, view: reading.View) -> dict[str, object]:
    periods = reading.periods_in(timeline, view)
    context: dict[str, object] = {"corpus": timeline.corpus, "timeline": timeline, "view": view}
    if view.by_importance:
        stories = reading.most_important(reading.stories_of(timeline).filter(period__in=periods))
        page = paginate(request, stories, 50)
        return context | {"page": page, "rows": reading.rows_of(timeline, page)}
    page = paginate(request, periods, _page_size(timeline))
    return context | {"page": page, "sections": reading.sections(timeline, list(page))}
