from datetime import date
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from compressweb.accounts.ownership import Request, fetch
from compressweb.api.shapes import Window, validated
from compressweb.corpora.models import Corpus
from compressweb.corpora.shapes import RunIn
from compressweb.explore.api import ExplainedPickOut, PickOut, explained_out, pick_out
from compressweb.jobs.api import JobOut
from compressweb.jobs.models import Job
from compressweb.timeline import reading
from compressweb.timeline.forms import TimelineForm
from compressweb.timeline.models import Timeline
from engine.timeline import Unit
from engine.timeline.mining import STORIES

router = Router()


class TimelineIn(RunIn):
    by: Unit | None = Field(None, description="Chosen for the corpus unless given")
    count: int = Field(STORIES, description="Stories in each period")


class PeriodOut(Schema):
    start: date
    end: date
    documents: int
    has_past: bool
    has_look_ahead: bool
    finished: bool
    stories: list[PickOut]


class TimelineOut(Schema):
    id: UUID
    job: JobOut | None
    by: Unit | None
    undated: int = Field(description="Documents left out for having no date")
    period_count: int
    periods: list[PeriodOut]


class MentionsOut(Schema):
    period: date
    documents: int
    mentions: int = Field(description="How many of them hold the keyword")


@router.post("/corpora/{uuid:corpus}/timelines", response=JobOut)
def start_timeline(request: Request, corpus: UUID, wanted: TimelineIn) -> Job | None:
    """Find what is new in each period. The job's `subject` is the timeline."""
    form = TimelineForm(request.user, fetch(request, Corpus, corpus), wanted.as_form_data())
    return validated(form).start().job


@router.get("/timelines/{uuid:timeline}", response=TimelineOut)
def get_timeline(request: Request, timeline: UUID, window: Query[Window]) -> dict[str, object]:
    """The periods that have documents, in order, with the stories found so far."""
    found = fetch(request, Timeline, timeline)
    periods = reading.periods_of(found)
    sections = reading.sections(found, list(periods[window.span]))
    return {
        "id": found.pk,
        "job": found.job,
        "by": found.by or None,
        "undated": found.undated_count,
        "period_count": periods.count(),
        "periods": [_period_out(section) for section in sections],
    }


@router.delete("/timelines/{uuid:timeline}", response={204: None})
def delete_timeline(request: Request, timeline: UUID) -> None:
    fetch(request, Timeline, timeline).delete()


@router.get("/timelines/{uuid:timeline}/stories/{int:story}", response=ExplainedPickOut)
def explain_story(request: Request, timeline: UUID, story: int) -> ExplainedPickOut:
    """A story, by its `number`, with character scores that add up to its gain."""
    found = fetch(request, Timeline, timeline)
    return explained_out(get_object_or_404(reading.stories_of(found), number=story), found.store())


@router.get("/timelines/{uuid:timeline}/mentions", response=list[MentionsOut])
def count_mentions(request: Request, timeline: UUID, keyword: str = "") -> list[MentionsOut]:
    """A word's or phrase's frequency over time."""
    found = fetch(request, Timeline, timeline)
    counts = reading.mentions(found, keyword)
    return [
        MentionsOut(period=period.start, documents=period.documents, mentions=counts[period.start])
        for period in reading.periods_of(found)
    ]


def _period_out(section: reading.Section) -> dict[str, object]:
    names = PeriodOut.model_fields.keys() - {"stories"}
    stories = [pick_out(row.pick, row.entry.id) for row in section.rows]
    return {name: getattr(section.period, name) for name in names} | {"stories": stories}
