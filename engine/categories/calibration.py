"""From scores to probabilities and decisions, fitted on scores of held-out texts."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
lazy from scipy.optimize import minimize

from engine.categories.arrays import Flags, Floats, listed

_WEIGHT_SPREAD = 2.0  # standard deviations of the priors that steady a small validation set
_OFFSET_SPREAD = 0.5
_LEAST_WEIGHT = 0.05  # of the first part's expected weight, so that there is always a ranking


@dataclass(frozen=True)
class Calibration:
    """A category's log-odds are `slope * score + offset`; for one label, before a softmax."""

    multi_label: bool
    slope: float
    offsets: Floats
    threshold: float  # the probability above which a category is given, if there may be several
    at_least_one: bool  # whether the likeliest category is given whatever its probability

    def log_odds(self, scores: Floats) -> Floats:
        return self.slope * scores + self.offsets

    def probabilities(self, scores: Floats) -> Floats:
        return np.exp(_log_probabilities(self.log_odds(scores), self.multi_label))

    def decide(self, scores: Floats) -> Flags:
        given = (self.probabilities(scores) > self.threshold) & self.multi_label
        if self.at_least_one:
            without = np.flatnonzero(~given.any(axis=1))
            given[without, self.log_odds(scores[without]).argmax(axis=1)] = True
        return given

    def settings(self) -> dict[str, object]:
        return vars(self) | {"offsets": self.offsets.tolist()}

    @classmethod
    def from_settings(cls, settings: dict[str, Any], size: int) -> Self:
        return cls(
            bool(settings["multi_label"]),
            float(listed(settings["slope"], 1)[0]),
            listed(settings["offsets"], size),
            float(settings["threshold"]),
            bool(settings["at_least_one"]),
        )


@dataclass(frozen=True)
class Regression:
    weights: Floats  # one for each part, shared by the categories
    offsets: Floats  # one for each category
    loss: float  # nats, over all the texts


def regress(
    parts: Floats, truth: Flags, expected: Floats, *, multi_label: bool, offsets: bool = True
) -> Regression:
    """Logistic or softmax regression on `parts`, which is indexed by text, category and part.

    With few texts the weights stay near `expected`, and with none they are `expected`.
    """
    count, size = len(expected), truth.shape[1]
    centre = np.concatenate([expected, np.zeros(size)])
    spread = np.repeat([_WEIGHT_SPREAD, _OFFSET_SPREAD], [count, size])

    def objective(point: Floats) -> tuple[float, Floats]:
        log_odds = parts @ point[:count] + point[count:]
        logs = _log_probabilities(log_odds, multi_label)
        loss = -logs[truth].sum() - ((logs - log_odds)[~truth].sum() if multi_label else 0)
        errors = np.exp(logs) - truth
        gradient = np.concatenate([np.einsum("tc,tcp->p", errors, parts), errors.sum(axis=0)])
        strain = (point - centre) / spread
        return float(loss + strain @ strain / 2), gradient + strain / spread

    bounds: list[tuple[float | None, float | None]] = [(_LEAST_WEIGHT * expected[0], None)]
    bounds += [(0, None)] * (count - 1) + [(None, None) if offsets else (0, 0)] * size
    best = minimize(objective, centre, jac=True, method="L-BFGS-B", bounds=bounds)
    return Regression(best.x[:count], best.x[count:], float(best.fun))


def _log_probabilities(log_odds: Floats, multi_label: bool) -> Floats:
    if multi_label:
        return -np.logaddexp(0, -log_odds)
    shifted = log_odds - log_odds.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
