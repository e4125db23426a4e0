"""Algorithm 3: sample each period, knowing all that came before and looking one period ahead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from engine.errors import require
from engine.presets import Preset
from engine.progress import Progress
from engine.sampling import Pick
from engine.text.arguments import require_whole, strings
from engine.timeline.periods import Calendar, Unit
from engine.timeline.streams import ByteStream, TermStream

STORIES = 5
_PREPARING = 0.25  # of the whole time


@dataclass(frozen=True)
class Period:
    start: date
    end: date  # its last day
    documents: int
    has_past: bool
    has_look_ahead: bool
    picks: tuple[Pick, ...]  # best first, indexed into the texts


def mine(
    texts: Sequence[str],
    calendar: Calendar,
    run: range,
    count: int,
    *,
    preset: Preset,
    seed: int,
    progress: Progress,
) -> Iterator[Period]:
    """A run of the calendar's periods, each as it is done. A period is the same in any run."""
    if not run:
        return
    order, preparing = calendar.order.tolist(), progress.part(0, _PREPARING)
    stream: ByteStream | TermStream
    if preset is Preset.PUBLISHED:
        needed = order[: calendar.span(0, run.stop + 1).stop]
        stream = ByteStream([texts[index] for index in needed], calendar, seed, preparing)
    else:
        stream = TermStream([texts[index] for index in order], calendar, seed, preparing)
    picking, whole = progress.part(_PREPARING, 1), calendar.span(run.start, run.stop)
    for period in run:
        own, start = calendar.span(period, period + 1), calendar.starts[period]
        picking.report("Finding stories", (own.start - whole.start) / (whole.stop - whole.start))
        picks = islice(stream.picks(period), count)
        yield Period(
            start=start,
            end=calendar.unit.last_day(start),
            documents=own.stop - own.start,
            has_past=period > 0,
            has_look_ahead=period < len(calendar) - 1,
            picks=tuple(replace(pick, index=order[pick.index]) for pick in picks),
        )


def news_timeline(
    texts: Sequence[str],
    dates: Sequence[date | None],
    count: int = STORIES,
    *,
    by: Unit | str | None = None,
    preset: Preset | str = Preset.DEFAULT,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Period]:
    """Each period that has documents, with the `count` that best tell what is new in it.

    `by` is "day", "week", "month", "year" or "decade", and is chosen for the corpus unless given.
    Texts without a date are left out.
    """
    texts = strings(texts, "texts")
    require(len(dates) == len(texts), "len(dates)", f"{len(texts)}, like len(texts)", len(dates))
    require_whole("count", count, 1)
    require_whole("seed", seed, 0)
    calendar, preset, progress = Calendar(dates, by), Preset(preset), progress or Progress()
    everything = range(len(calendar))
    return list(
        mine(texts, calendar, everything, count, preset=preset, seed=seed, progress=progress)
    )
