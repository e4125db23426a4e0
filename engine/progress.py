"""The line between long work and whoever waits for it: progress out, cancellation in."""

from array import array
from collections.abc import Callable

from engine.errors import CancelledError

Listener = Callable[[str, float], None]


class Progress:
    """Safe to share between threads. A listener is called often, so it should be cheap."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self.stop_flag = array("i", [0])  # the `StopFlag` that C loops read

    def report(self, stage: str, fraction: float) -> None:
        """Say in plain words what is going on and how much of the whole is done, from 0 to 1."""
        self.check()
        if self._listener:
            self._listener(stage, fraction)

    def part(self, start: float, end: float) -> Progress:
        """Progress for a step that takes the whole from `start` to `end`."""
        step = Progress(lambda stage, done: self.report(stage, start + done * (end - start)))
        step.stop_flag = self.stop_flag
        return step

    def cancel(self) -> None:
        self.stop_flag[0] = 1

    def check(self) -> None:
        if self.stop_flag[0]:
            raise CancelledError
