"""A timeline as a job: one task lays out the periods, and each child mines a run of them."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import date

import numpy as np

from compressweb.corpora.store import Numbers
from compressweb.jobs.attempt import Attempt
from compressweb.timeline.models import MOST_PERIODS, Period, Story, Timeline
from engine import timeline as engine
from engine.errors import InputError
from engine.presets import Preset
from engine.sampling import affordable
from engine.timeline.runs import runs

_SAVE_SECONDS = 0.3


@dataclass(frozen=True)
class _Plan:
    """The same in every task."""

    numbers: Numbers  # of the dated documents that fit in memory
    lengths: Numbers
    calendar: engine.Calendar
    dates: list[date | None]  # of all the selected documents


def start(timeline: Timeline) -> Timeline:
    return timeline.start_job("timeline.plan", f"Making a timeline of {timeline.corpus.name}")


def plan(attempt: Attempt) -> None:
    timeline = attempt.subject(Timeline)
    attempt.progress.report("Finding stories", 0)
    planned = _plan(timeline)
    calendar = planned.calendar
    if len(calendar) > MOST_PERIODS:
        raise InputError(
            f"By {calendar.unit} there are {len(calendar):,} periods, and the most is "
            f"{MOST_PERIODS:,}. Choose a longer period, or a part of the corpus."
        )
    timeline.by, timeline.undated_count = calendar.unit, planned.dates.count(None)
    timeline.dated_count = len(planned.dates) - timeline.undated_count
    timeline.used_count = len(planned.numbers)
    periods = _periods(timeline, planned)
    with attempt.writing():
        timeline.save()
        Period.objects.bulk_create(periods, ignore_conflicts=True)
    parts = runs(calendar, planned.lengths, timeline.wanted, Preset(timeline.preset))
    if len(parts) == 1:
        _mine(attempt, timeline, planned, parts[0])
    else:
        arguments = ({"first": part.start, "end": part.stop} for part in parts)
        attempt.fan_out("timeline.mine", arguments, merge="timeline.finish")


def mine(attempt: Attempt) -> None:
    timeline, arguments = attempt.subject(Timeline), attempt.job.arguments
    _mine(attempt, timeline, _plan(timeline), range(arguments["first"], arguments["end"]))


def finish(attempt: Attempt) -> None:
    """Nothing is left to merge: the children have stored their periods."""


def _plan(timeline: Timeline) -> _Plan:
    store, selected = timeline.store(), timeline.numbers()
    dates = store.dates()
    dated = np.array([number for number in selected.tolist() if dates[number]], np.int64)
    lengths = store.lengths()[dated]
    fitting = affordable(lengths.tolist(), preset=timeline.preset, seed=timeline.seed)
    calendar = engine.Calendar([dates[n] for n in dated[fitting].tolist()], timeline.by or None)
    return _Plan(dated[fitting], lengths[fitting], calendar, [dates[n] for n in selected.tolist()])


def _periods(timeline: Timeline, planned: _Plan) -> list[Period]:
    unit, starts = timeline.unit, planned.calendar.starts
    sizes = Counter(unit.first_day(day) for day in planned.dates if day)
    return [
        Period(
            timeline=timeline,
            start=start,
            documents=sizes[start],
            gap=planned.calendar.gap_before(index),
            has_past=start > starts[0],
            has_look_ahead=start < starts[-1],
        )
        for index, start in enumerate(starts)
    ]


def _mine(attempt: Attempt, timeline: Timeline, planned: _Plan, run: range) -> None:
    """Periods are stored in order, so a retry starts from the first that is not finished."""
    rows = list(timeline.periods.all()[run.start : run.stop])
    done = sum(row.finished for row in rows)
    mined = engine.mine(
        timeline.store().contents(planned.numbers),
        planned.calendar,
        run[done:],
        timeline.wanted,
        preset=Preset(timeline.preset),
        seed=timeline.seed,
        progress=attempt.progress,
    )
    unsaved, saved_at = dict[Period, list[Story]](), 0.0
    for row, period in zip(rows[done:], mined, strict=True):
        unsaved[row] = [Story(period=row, rank=n + 1) for n in range(len(period.picks))]
        for story, pick in zip(unsaved[row], period.picks, strict=True):
            story.take(pick, int(planned.numbers[pick.index]))
        if time.monotonic() - saved_at > _SAVE_SECONDS:
            with attempt.writing():
                _save(unsaved)
            unsaved, saved_at = {}, time.monotonic()
    with attempt.finishing():
        _save(unsaved)


def _save(periods: dict[Period, list[Story]]) -> None:
    Story.objects.bulk_create(story for stories in periods.values() for story in stories)
    Period.objects.filter(pk__in=[period.pk for period in periods]).update(finished=True)
