"""Changes a filter's counts on other cores, while the caller goes on reading mail."""

from concurrent.futures import Future, ThreadPoolExecutor

from engine.models.batch import Batch
from engine.models.ppm import PPM
from engine.progress import Progress

_BATCH = 128  # excerpts


class Recount:
    """The changes to one class's model, which must be left alone until `finish` has returned.

    They are made in order by a thread of their own. `close` drops those that have not begun.
    """

    def __init__(self, model: PPM, progress: Progress) -> None:
        self._model, self._progress = model, progress
        self._thread, self._steps = ThreadPoolExecutor(1), list[Future[None]]()
        self._more, self._fewer = list[bytes](), list[bytes]()
        self.gain = 0  # excerpts added, less those removed

    def add(self, excerpt: bytes) -> None:
        self.gain += 1
        self._more.append(excerpt)
        if len(self._more) == _BATCH:
            self._learn()

    def remove(self, excerpt: bytes) -> None:
        self.gain -= 1
        self._fewer.append(excerpt)

    def flush(self) -> None:
        """Begin all that is left. Removals come last, as they may undo an addition."""
        if self._more:
            self._learn()
        if self._fewer:
            self._steps.append(self._thread.submit(self._model.forget_many, self._fewer))
            self._fewer = []

    def finish(self) -> None:
        self.flush()
        for step in self._steps:
            step.result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _learn(self) -> None:
        batch, self._more = Batch(self._more), []
        step = self._thread.submit(self._model.learn_many, batch, progress=self._progress)
        self._steps.append(step)
