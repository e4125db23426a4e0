"""Keeps a Celery worker for each queue, and the sweeper, running beside the web server."""

import logging
import os
import signal
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection

from compressweb.jobs import presence, sweeper
from compressweb.jobs.models import Queue
from engine.parallel import cores

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 1
# A process past this is replaced when its job ends, which gives the memory back. Short jobs get
# more, as they keep what they have loaded for the next one.
_KEPT_KILOBYTES = {Queue.SHORT: 1_500_000, Queue.LONG: 300_000}


class _Worker:
    def __init__(self, queue: Queue, processes: int | None) -> None:
        self.queue, self.name = queue, f"{queue}@{uuid.uuid4().hex[:8]}"
        self.processes = processes or (2 if queue == Queue.SHORT else min(max(cores(), 2), 4))
        command = [sys.executable, "-P", "-m", "celery", "--quiet", "--app=worker.app", "worker"]
        command += [f"--queues={queue}", f"--hostname={self.name}"]
        command += [f"--concurrency={self.processes}"]
        command += [f"--max-memory-per-child={_KEPT_KILOBYTES[queue]}"]
        command += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        # In a group of its own, so that it and its pool can be ended together. It watches its
        # standard input, and ends if this process dies without a word.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            start_new_session=True,
            env=os.environ | {"COMPRESSWEB_SUPERVISED": "1"},
        )

    def end(self, *, blameless: bool) -> None:
        """A job is safe to interrupt at any moment, so nothing is waited for."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        sweeper.release(self.name, blameless=blameless)


@contextmanager
def supervising(queues: list[Queue], processes: int | None = None) -> Iterator[None]:
    presence.announce(queues)  # they are on their way
    workers, stopping = [_Worker(queue, processes) for queue in queues], threading.Event()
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
                if worker.process.poll() is not None:
                    logger.warning("The worker for %s jobs died. Starting another.", worker.queue)
                    workers[index] = _Worker(worker.queue, worker.processes)
                    worker.end(blameless=False)
            sweeper.sweep()
        except Exception:
            logger.exception("The sweeper failed. It will try again.")
            connection.close()
