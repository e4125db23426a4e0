"""A worker process gives its memory back by ending, and Celery starts another in its place."""

import os
import signal
from collections.abc import Callable

from billiard.compat import mem_rss
from celery.concurrency import asynpool, prefork
from celery.signals import task_postrun, task_prerun

LARGE_KILOBYTES = 300_000
IDLE_SECONDS = 120
_REPLACE_SECONDS = 0.1


class _Processes(asynpool.AsynPool):
    @property
    def timers(self) -> dict[Callable[[], None], float]:
        return {self.maintain_pool: _REPLACE_SECONDS}


class Pool(prefork.TaskPool):
    """Celery's usual pool, which replaces a process that has ended without delay.

    Celery looks once when the process's pipe closes, which can be before the process has ended,
    and then only every five seconds. A task that was handed to that process waits so long.
    """

    Pool = _Processes


def retire_when_idle() -> None:
    """Call this before the pool is forked. It ends a process that grew large and has no work.

    Until then the process keeps what it has loaded, such as a labelling project. If a task is on
    its way at that moment, Celery gives it to another process.
    """
    signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
    task_prerun.connect(_stay)
    task_postrun.connect(_count_down)


def _stay(**_: object) -> None:
    signal.alarm(0)


def _count_down(**_: object) -> None:
    if mem_rss() > LARGE_KILOBYTES:  # at its peak
        signal.alarm(IDLE_SECONDS)
