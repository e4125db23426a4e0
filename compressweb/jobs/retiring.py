"""A worker process gives its memory back by ending, and Celery starts another in its place."""

import os
import signal

from billiard.compat import mem_rss
from celery.signals import task_postrun, task_prerun

LARGE_KILOBYTES = 300_000
IDLE_SECONDS = 120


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
