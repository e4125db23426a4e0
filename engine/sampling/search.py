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
        self._seed = seed
        self._values = np.full(len(costs), np.inf)
        self._rounds = 0

    def round(
        self, candidates: Integers, admit: Callable[[int], bool] = lambda _: True
    ) -> Round | None:
        """The best of some documents, given in ascending order, for the model as it is now.

        `admit` is asked about the best, then the next best, until it accepts one.
        """
        self._rounds += 1
        drawn = self._draw(len(candidates))
        typical = self._rescore(candidates[drawn])
        fresh = np.zeros(len(candidates), np.bool_)
        fresh[drawn] = True
        past_the_best = False
        while len(candidates):
            self._catch_up(candidates, fresh, past_the_best)
            best = int(np.where(fresh, self._values[candidates], -np.inf).argmax())
            if admit(int(candidates[best])):
                return Round(int(candidates[best]), typical)
            candidates, fresh = np.delete(candidates, best), np.delete(fresh, best)
            past_the_best = True
        return None

    def _draw(self, count: int) -> Integers:
        if self._exact or self._rounds <= _FULL_ROUNDS or count <= _FEW_CANDIDATES:
            return np.arange(count)
        # The same seed draws much the same documents each round, which steadies the median.
        random = np.random.default_rng(self._seed)
        return random.choice(count, _TYPICAL_CANDIDATES, replace=False)

    def _catch_up(self, candidates: Integers, fresh: Flags, past_the_best: bool) -> None:
        size = _BATCH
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


def _largest(values: Floats, count: int) -> Integers:
    """Where the `count` largest are. Unlike `argpartition`, it breaks ties alike on every CPU."""
    if count >= len(values):
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    return np.concatenate((np.flatnonzero(values > least), np.flatnonzero(values == least)))[:count]
