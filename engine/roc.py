"""ROC curves and the area above them, with bootstrap intervals (thesis section 5.4.2).

A higher score means more likely positive. Labels are true for positives.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.errors import InputError

Floats = NDArray[np.float64]
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Curve:
    """What is flagged by `score >= threshold`, for each threshold from infinity down."""

    thresholds: Floats
    false_positives: NDArray[np.int64]  # counts; the last is the number of negatives
    true_positives: NDArray[np.int64]


@dataclass(frozen=True)
class Estimate:
    """A fraction with its 95% confidence interval."""

    value: float
    low: float
    high: float


def curve(scores: ArrayLike, labels: ArrayLike) -> Curve:
    ranking = _Ranking(scores, labels)
    negatives, positives = (np.r_[0, tally[::-1].cumsum()] for tally in ranking.tallies())
    return Curve(np.r_[np.inf, ranking.levels[::-1]], negatives, positives)


def area_above(scores: ArrayLike, labels: ArrayLike) -> float:
    """1 − AUC: the chance that a negative outscores a positive, with ties as half."""
    return _Ranking(scores, labels).area_above()


def estimate(
    scores: ArrayLike, labels: ArrayLike, *, resamples: int = 200, seed: int = 0
) -> Estimate:
    """1 − AUC, with an interval from the spread of its logit over resamples."""
    ranking = _Ranking(scores, labels)
    value = ranking.area_above()
    margin = _Z * _resampled_logits([ranking], resamples, seed).std(ddof=1)
    low, high = 1 / (1 + np.exp(-ranking.logit(value) + np.array([margin, -margin])))
    return Estimate(value, min(float(low), value), max(float(high), value))


def compare(
    first: ArrayLike, second: ArrayLike, labels: ArrayLike, *, resamples: int = 200, seed: int = 0
) -> float:
    """The two-sided p-value of the difference in AUC between two scorings of the same items."""
    rankings = [_Ranking(first, labels), _Ranking(second, labels)]
    one, other = (ranking.logit(ranking.area_above()) for ranking in rankings)
    spread = float(np.diff(_resampled_logits(rankings, resamples, seed)).std(ddof=1))
    if not spread:
        return float(one == other)
    return 2 * NormalDist().cdf(-abs(one - other) / spread)


class _Ranking:
    """Scores sorted once, so that each resample is a matter of counting."""

    def __init__(self, scores: ArrayLike, labels: ArrayLike) -> None:
        positive = np.asarray(labels, dtype=bool)
        if positive.all() or not positive.any():
            raise InputError("A ROC curve needs examples of both classes.")
        self.levels, ranks = np.unique(np.asarray(scores, dtype=float), return_inverse=True)
        self.classes = [ranks[~positive], ranks[positive]]

    def tallies(self, draws: Sequence[NDArray[np.int64]] | None = None) -> list[NDArray[np.int64]]:
        classes = map(np.take, self.classes, draws, strict=True) if draws else self.classes
        return [np.bincount(ranks, minlength=len(self.levels)) for ranks in classes]

    def area_above(self, draws: Sequence[NDArray[np.int64]] | None = None) -> float:
        negatives, positives = self.tallies(draws)
        wrong = (negatives * (positives.cumsum() - positives / 2)).sum()
        return float(wrong / negatives.sum() / positives.sum())

    def logit(self, area: float) -> float:
        half_pair = 0.5 / len(self.classes[0]) / len(self.classes[1])  # keeps a perfect run finite
        return float(np.log((area + half_pair) / (1 - area + half_pair)))


def _resampled_logits(rankings: Sequence[_Ranking], resamples: int, seed: int) -> Floats:
    """A row for each resample, drawn within each class, and a column for each ranking."""
    generator, rows = np.random.default_rng(seed), []
    for _ in range(resamples):
        draws = [generator.integers(len(ranks), size=len(ranks)) for ranks in rankings[0].classes]
        rows.append([ranking.logit(ranking.area_above(draws)) for ranking in rankings])
    return np.array(rows)
