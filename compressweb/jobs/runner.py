"""Runs a task for a job, and turns whatever happens into the job's ending."""

import errno
import logging
import sqlite3
from collections.abc import Callable

from django.db import connection

from compressweb.jobs.attempt import Attempt
from engine.errors import CancelledError, InputError

logger = logging.getLogger(__name__)

Work = Callable[[Attempt], None]


def run(job_id: str, task: str, work: Work, worker: str = "") -> None:
    try:
        if attempt := Attempt.claim(job_id, task, worker):
            _run(attempt, work)
    finally:
        connection.close()


def _run(attempt: Attempt, work: Work) -> None:
    try:
        with attempt.leased():
            work(attempt)
        if not attempt.over:
            with attempt.finishing():
                pass
    except CancelledError:
        pass
    except Exception as error:
        attempt.fail(_reason(error))


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory. Try fewer documents, or close other programs."
    if (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    ):
        return "The disk is full. Free some space and try again."
    logger.error("A job failed", exc_info=error)
    return f"A fault in Compressweb ({type(error).__name__}). The server's log has the details."
