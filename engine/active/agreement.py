"""How far people who label the same documents agree."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Agreement:
    documents: int  # with two votes or more; the others say nothing about agreement
    unanimous: int
    alpha: float | None  # None unless those votes include two different labels


def agreement(votes: Iterable[Sequence[Hashable]]) -> Agreement:
    """Krippendorff's alpha for nominal labels, given each document's votes.

    It is 1 - observed / expected disagreement, so 1 is perfect and 0 no better than chance.
    """
    units = [Counter(each) for each in votes if len(each) > 1]
    observed = sum(map(_disagreement, units))
    expected = _disagreement(Counter(label for unit in units for label in unit.elements()))
    unanimous = sum(len(unit) == 1 for unit in units)
    return Agreement(len(units), unanimous, 1 - observed / expected if expected else None)


def _disagreement(votes: Counter[Hashable]) -> float:
    """Ordered pairs of different votes, over one less than the number of votes."""
    size = votes.total()
    return (size**2 - sum(count**2 for count in votes.values())) / (size - 1) if size else 0.0
