"""Finding the best candidate of each round of Algorithm 1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.sampling.model import Model
from engine.text.rows import Flags, Floats, Integers

_FULL_ROUNDS = 2  # gains change most while the sample is tiny
_FEW_CANDIDATES = 200
_BATCH = 48
_TYPICAL_CANDIDATES = 64


@dataclass(frozen=True)
class Round:
    best: int
    typical_gains: Floats  # of all candidates, or of a seeded sample of them


class Search:
    """Ranks documents by gain over cost. Ties go to the earlier document.

    Lazy search rescores in order of the last known value, until a whole batch lies past the
    point where none beats the best fresh one. Gains can rise, so it may miss the very best.
    """

    def __init__(self, model: Model, costs: Floats, *, exact: bool, seed: int) -> None:
        self._model = model
        self._costs = costs
        self._exact = exact
        # Drawn once, since a median over the same documents is steadier from round to round.
        self._lots = np.random.default_rng(seed).random(len(costs))
        self._values = np.full(len(costs), np.inf)
        self._rounds = 0

    def round(
        self, candidates: Integers, admit: Callable[[int], bool] = lambda _: True
    ) -> Round | None:
        """The best of some documents, given in ascending order, for the model as it is now.

        `admit` is asked about the best, then the next best, until it accepts one.
        """
        self._rounds += 1
        drawn = self._draw(candidates)
        typical = self._rescore(candidates[drawn])
        fresh = np.zeros(len(candidates), np.bool_)
        fresh[drawn] = True
        while len(candidates):
            self._catch_up(candidates, fresh)
            leaders = _leaders(self._values[candidates], fresh)
            for document in candidates[leaders].tolist():
                if admit(document):
                    return Round(document, typical)
            candidates, fresh = np.delete(candidates, leaders), np.delete(fresh, leaders)
        return None

    def _draw(self, candidates: Integers) -> Integers:
        if self._exact or self._rounds <= _FULL_ROUNDS or len(candidates) <= _FEW_CANDIDATES:
            return np.arange(len(candidates))
        return _largest(self._lots[candidates], _TYPICAL_CANDIDATES)

    def _catch_up(self, candidates: Integers, fresh: Flags) -> None:
        size, past_the_best = _BATCH, False
        while not fresh.all():
            values, stale = self._values[candidates], np.flatnonzero(~fresh)
            leading = values[fresh].max(initial=-np.inf)
            ahead = int(np.count_nonzero(values[stale] > leading))
            if past_the_best and not ahead:
                return
            past_the_best = ahead < size
            batch = stale[_largest(values[stale], min(size, ahead) + past_the_best * _BATCH)]
            self._rescore(candidates[batch])
            fresh[batch] = True
            size *= 3

    def _rescore(self, documents: Integers) -> Floats:
        gains = self._model.gains(documents)
        self._values[documents] = gains / self._costs[documents]
        return gains


def _leaders(values: Floats, fresh: Flags) -> Integers:
    """Where the fresh values are that no stale one beats, best first."""
    leaders = np.flatnonzero(fresh & (values >= values[~fresh].max(initial=-np.inf)))
    return leaders[np.argsort(-values[leaders], kind="stable")]


def _largest(values: Floats, count: int) -> Integers:
    """Where the `count` largest are. Unlike `argpartition`, it breaks ties alike on every CPU."""
    if count >= len(values):
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    return np.concatenate((np.flatnonzero(values > least), np.flatnonzero(values == least)))[:count]
