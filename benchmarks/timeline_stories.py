"""The timeline measure: how many of each month's biggest new stories its five picks belong to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

_BIGGEST = 3
_FEWEST_ITEMS = 5


@dataclass(frozen=True)
class Month:
    start: date
    items: list[int]
    biggest_new: set[str]  # by their items in this month and the next


def judged_months(dates: Sequence[date], stories: Sequence[str]) -> list[Month]:
    """Every month but the first and the last. An item that is part of no story has ""."""
    items: dict[date, list[int]] = {}
    for index, day in enumerate(dates):
        items.setdefault(day.replace(day=1), []).append(index)
    starts, seen, months = sorted(items), {""}, []
    for before, start, after in zip(starts, starts[1:], starts[2:], strict=False):
        seen |= {stories[index] for index in items[before]}
        new = {stories[index] for index in items[start]} - seen
        sizes = Counter(stories[i] for i in items[start] + items[after] if stories[i] in new)
        biggest = {story for story, size in sizes.most_common(_BIGGEST) if size >= _FEWEST_ITEMS}
        months.append(Month(start, items[start], biggest))
    return months
