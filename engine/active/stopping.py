"""A learning curve from documents that were drawn at random, and what it says about stopping."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.categories.arrays import Flags

LEAST_CHECKS = 30
LEAST_EXAMPLES = 3  # of each class
_Z_95 = 1.96  # two-sided, for intervals
_Z_90 = 1.282  # one-sided, for verdicts
_NO_GAIN = 0.01
_LARGE_GAIN = 0.05
_STEPS = (10, 15, 20, 30, 40, 50, 70)


class Verdict(StrEnum):
    TOO_EARLY = "too early"  # there are too few checks
    SCARCE = "scarce"  # a class has too few examples
    GUESSING = "guessing"  # always naming the commonest class would do as well
    HELPING = "helping"
    UNCLEAR = "unclear"
    LEVEL = "level"


@dataclass(frozen=True)
class Point:
    labelled: int
    accuracy: float
    low: float  # Wilson's 95% interval
    high: float


@dataclass(frozen=True)
class Assessment:
    checks: int
    curve: Sequence[Point]
    verdict: Verdict
    since: int = 0  # the earlier number of labels that the verdict compares with
    gain: float = 0.0  # in accuracy since then


def checkpoints(labelled: int) -> list[int]:
    """Where the curve has points. All but the last stay put as labels are added."""
    steps = (step * 10**power for power in range(6) for step in _STEPS)
    return [size for size in (5, *steps) if size < labelled] + [labelled]


def assess(truth: Sequence[int], guesses: Mapping[int, Sequence[int]], fewest: int) -> Assessment:
    """`guesses` has, for each rising number of labels, that model's guess at each check.

    `fewest` is the number of examples that the rarest class has.
    """
    right = {size: np.equal(each, truth) for size, each in guesses.items() if truth}
    curve = [_point(size, hits) for size, hits in right.items()]
    earlier = [size for size in right if 3 * size <= 2 * curve[-1].labelled]
    if len(truth) < LEAST_CHECKS or not earlier:
        return Assessment(len(truth), curve, Verdict.TOO_EARLY)
    gain, verdict = _compare(right[earlier[-1]], right[curve[-1].labelled])
    if fewest < LEAST_EXAMPLES:
        verdict = Verdict.SCARCE
    elif curve[-1].accuracy <= max(Counter(truth).values()) / len(truth):
        verdict = Verdict.GUESSING
    return Assessment(len(truth), curve, verdict, earlier[-1], gain)


def _point(labelled: int, hits: Flags) -> Point:
    size, right, square = len(hits), int(hits.sum()), _Z_95**2
    centre = (right + square / 2) / (size + square)
    half = _Z_95 * math.sqrt(right * (size - right) / size + square / 4) / (size + square)
    return Point(labelled, right / size, max(0.0, centre - half), min(1.0, centre + half))


def _compare(before: Flags, now: Flags) -> tuple[float, Verdict]:
    """Only checks on which the two models differ count (Agresti and Min's paired interval)."""
    mended, broken = int((now & ~before).sum()), int((before & ~now).sum())
    gain, size = (mended - broken) / len(now), len(now) + 2
    centre = (mended - broken) / size
    doubt = _Z_90 * math.sqrt(mended + broken + 1 - (mended - broken) ** 2 / size) / size
    if gain <= _NO_GAIN and centre + doubt < _LARGE_GAIN:
        return gain, Verdict.LEVEL
    return gain, Verdict.HELPING if centre > doubt else Verdict.UNCLEAR
