"""What the user should know about how their corpus was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

_MOST_NAMED = 8


class Topic(StrEnum):
    EMPTY = "empty"
    SPELLINGS = "spellings"
    SEVERAL_LABELS = "several labels"
    UNLABELLED = "unlabelled"
    SPLIT = "split"
    LEFT_OUT = "left out"
    ONE_EXAMPLE = "one example"
    UNTRAINED = "untrained"
    FEW_TESTS = "few tests"


@dataclass(frozen=True)
class Note:
    topic: Topic
    message: str


def counted(number: int, one: str = "document", many: str = "documents") -> str:
    return f"{number:,} {one if number == 1 else many}"


def quoted(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(f"“{name[:60]}”" for name in names[:_MOST_NAMED]) + (
        f" and {more:,} more" if more > 0 else ""
    )
