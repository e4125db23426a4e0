"""What the pages and the API read from a stored timeline."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.db.models import F, QuerySet

from compressweb.corpora.export import table_of
from compressweb.corpora.selection import Selection
from compressweb.explore.models import phrase
from compressweb.explore.presenting import Listed, listed
from compressweb.timeline.models import Period, Story, Timeline
from compressweb.ui.downloads import Rows


@dataclass(frozen=True)
class View:
    since: date | None = None
    until: date | None = None
    keyword: str = ""
    by_importance: bool = False


@dataclass(frozen=True)
class Section:
    period: Period
    rows: list[Listed[Story]]


@dataclass(frozen=True)
class Followed:
    """A word over time. The queries are for the list of documents."""

    keyword: str
    mentions: Counter[date]
    query: str
    peak: Period | None  # where its share of the documents is largest

    @property
    def total(self) -> int:
        return self.mentions.total()

    @property
    def peak_mentions(self) -> int:
        return self.mentions[self.peak.start] if self.peak else 0

    @property
    def peak_query(self) -> str:
        return self.peak.documents_query(self.keyword) if self.peak else ""


def periods_of(timeline: Timeline) -> QuerySet[Period]:
    """None if the row was read before the job had laid them out, as it then lacks their unit."""
    return timeline.periods.all() if timeline.used_count else timeline.periods.none()


def periods_in(timeline: Timeline, view: View) -> QuerySet[Period]:
    periods = periods_of(timeline)
    if view.since and timeline.by:
        periods = periods.filter(start__gte=timeline.unit.first_day(view.since))
    return periods.filter(start__lte=view.until) if view.until else periods


def stories_of(timeline: Timeline) -> QuerySet[Story]:
    stories = Story.objects.filter(period__timeline=timeline)
    return stories.select_related("period").defer("packed_scores")


def most_important(stories: QuerySet[Story]) -> QuerySet[Story]:
    return stories.order_by(F("importance").desc(nulls_last=True), "period__start", "rank")


def rows_of(timeline: Timeline, stories: Iterable[Story]) -> list[Listed[Story]]:
    rows = listed(timeline.store(), stories)
    for row in rows:
        row.pick.period.timeline = timeline  # or each would fetch it again
    return rows


def sections(timeline: Timeline, periods: list[Period]) -> list[Section]:
    found = {period.pk: Section(period, []) for period in periods}
    for row in rows_of(timeline, stories_of(timeline).filter(period__in=periods)):
        found[row.pick.period_id].rows.append(row)
    return list(found.values())


def mentions(timeline: Timeline, keyword: str) -> Counter[date]:
    """By the start of each period, how many of its documents hold a word or phrase."""
    if not timeline.by:
        return Counter()
    holders = timeline.corpus.select(Selection(q=phrase(keyword)), timeline.revision)
    dates, unit = timeline.store().dates(), timeline.unit
    days = (dates[number] for number in holders[np.isin(holders, timeline.numbers())].tolist())
    return Counter(unit.first_day(day) for day in days if day)


def follow(timeline: Timeline, periods: list[Period], keyword: str) -> Followed:
    counts = mentions(timeline, keyword)
    # One mention among a handful of documents is no peak, so each period is padded.
    padding = timeline.dated_count / (len(periods) or 1) / 2
    held = (period for period in periods if counts[period.start])
    peak = max(held, key=lambda p: counts[p.start] / (p.documents + padding), default=None)
    days = (periods[0].start, periods[-1].end) if periods else None  # leaves out the undated
    return Followed(keyword, counts, timeline.documents_query(keyword, days), peak)


def story_table(timeline: Timeline, view: View) -> tuple[list[str], Rows]:
    stories = list(stories_of(timeline).filter(period__in=periods_in(timeline, view)))
    results: dict[str, list[object]] = {
        "period": [story.period.start for story in stories],
        "rank": [story.rank for story in stories],
        "keywords": [story.words for story in stories],
        "importance": [story.importance for story in stories],
        "gain": [story.gain for story in stories],
        "period_documents": [story.period.documents for story in stories],
        "note": [story.period.lacks for story in stories],
    }
    documents = timeline.store().documents(story.number for story in stories)
    return table_of(documents, timeline.corpus.totals.columns, results)
