"""Keeps a Celery worker for each queue, and the sweeper, running beside the web server."""

import gc
import logging
import os
import signal
import sys
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.context import ForkContext, SpawnContext
from pkgutil import resolve_name

from django.db import connection
from django.urls import get_resolver

from compressweb.jobs import presence, sweeper
from compressweb.jobs.models import Queue
from compressweb.jobs.retiring import LARGE_KILOBYTES
from engine.parallel import cores

logger = logging.getLogger(__name__)

_Context = ForkContext | SpawnContext

USUAL_PROCESSES = {Queue.SHORT: 2, Queue.LONG: min(max(cores(), 2), 4)}
# macOS's own SQLite can crash in the fork of a process that has used it.
_FIRST_CONTEXT: _Context = get_context("spawn") if sys.platform == "darwin" else get_context("fork")
_SWEEP_SECONDS = 1
# A process past this is replaced when its job ends, which gives the memory back. Short jobs get
# more, as they keep what they have loaded for the next one, until they are left idle.
_KEPT_KILOBYTES = {Queue.SHORT: 1_500_000, Queue.LONG: LARGE_KILOBYTES}


class _Worker:
    def __init__(self, queue: Queue, processes: int | None, context: _Context) -> None:
        self.queue, self.name = queue, f"{queue}@{uuid.uuid4().hex[:8]}"
        self.processes = processes or USUAL_PROCESSES[queue]
        options = [
            f"--queues={queue}",
            f"--hostname={self.name}",
            f"--concurrency={self.processes}",
            f"--max-memory-per-child={_KEPT_KILOBYTES[queue]}",
        ]
        run = resolve_name("worker.app:run_supervised")
        self.process = context.Process(target=run, args=[options], daemon=True)
        self.process.start()

    def end(self, *, blameless: bool) -> None:
        """A job is safe to interrupt at any moment, so nothing is waited for."""
        assert self.process.pid
        self.process.kill()  # it may not have made its group yet
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        sweeper.release(self.name, blameless=blameless)


@contextmanager
def supervising(queues: list[Queue], processes: int | None = None) -> Iterator[None]:
    """Call this before starting any thread.

    On Linux the workers are forks of this process, so they start at once and share its imports.
    """
    presence.announce(queues)  # they are on their way
    get_resolver().reverse_dict  # noqa: B018  # imports every view, as pages and tasks all would
    connection.close()  # neither database's connection may be carried across a fork
    gc.freeze()  # or the collector would copy the shared pages by marking them
    os.environ["PYTHONSAFEPATH"] = "1"  # or a spawned worker would import from the current folder
    workers = [_Worker(queue, processes, _FIRST_CONTEXT) for queue in queues]
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=[workers, stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        for worker in workers:
            worker.end(blameless=True)


def _watch(workers: list[_Worker], stopping: threading.Event) -> None:
    while not stopping.wait(_SWEEP_SECONDS):
        try:
            for index, worker in enumerate(workers):
                if not worker.process.is_alive():
                    logger.warning("The worker for %s jobs died. Starting another.", worker.queue)
                    # By now there are threads, whose locks a fork would inherit.
                    workers[index] = _Worker(worker.queue, worker.processes, get_context("spawn"))
                    worker.end(blameless=False)
            sweeper.sweep()
        except Exception:
            logger.exception("The sweeper failed. It will try again.")
            connection.close()
