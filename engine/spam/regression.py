"""The linear half of the default filter."""

import mmap
from array import array

from engine._native import call, lib
from engine.modelfile import Bytes
from engine.models.batch import Batch, doubles
from engine.progress import Progress

BUCKETS: int = lib.GRAM_BUCKETS
UNTAUGHT = 2  # a target beside 0 and 1, for a text that is only scored
_RATE, _DAMPING = 1.0, 1e-6


class Regression:
    """Logistic regression on hashed 4-byte strings. `weights` are float32, and are not copied."""

    def __init__(self, weights: Bytes | None = None) -> None:
        self.weights = memoryview(weights or _zeros()).cast("B")
        self._floats = self.weights.cast("f", [BUCKETS])

    def log_odds(self, batch: Batch, progress: Progress) -> array[float]:
        scores = doubles(len(batch))
        self._score(batch, scores, None, progress)
        return scores

    def shares(self, text: bytes) -> array[float]:
        """Each byte's part of the log-odds."""
        shares = doubles(len(text))
        self._score(Batch([text]), doubles(1), shares, Progress())
        return shares

    def _score(
        self, batch: Batch, scores: array[float], shares: object, progress: Progress
    ) -> None:
        texts = batch.arguments()
        call("gram_regression_score", self._floats, *texts, scores, shares, progress.stop_flag)


class Learner(Regression):
    """Learns online by AdaGrad, from the weights of `start` if that is given."""

    def __init__(self, start: Regression | None = None) -> None:
        super().__init__()
        if start:
            self.weights[:] = start.weights
        self._squares = _zeros()

    def learn(self, batch: Batch, targets: bytes, progress: Progress) -> array[float]:
        """Returns each text's log-odds from just before it was learned."""
        scores = doubles(len(batch))
        state, steps = (self._floats, self._squares), (targets, _RATE, _DAMPING)
        call(
            "gram_regression_learn", *state, *batch.arguments(), *steps, scores, progress.stop_flag
        )
        return scores


def _zeros() -> memoryview[float]:
    """A float for each bucket. On the heap, each thread of a server would keep these for ever."""
    return memoryview(mmap.mmap(-1, 4 * BUCKETS, mmap.MAP_PRIVATE)).cast("f")
