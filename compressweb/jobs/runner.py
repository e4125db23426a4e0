"""Runs a task for a job, and turns whatever happens into the job's ending."""

import errno
import logging
import sqlite3
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection

from compressweb.jobs.attempt import Attempt
from engine.errors import CancelledError, InputError

logger = logging.getLogger(__name__)

Work = Callable[[Attempt], None]

_POSTGRES_DISK_FULL = "53100"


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
        if isinstance(error, OperationalError | InterfaceError) and not _is_disk_full(error):
            # The database is away or busy, through no fault of the job's: its lease will run out.
            logger.warning("Job %s will be run again: %s", attempt.job.pk, error)
        else:
            attempt.fail(_reason(error))


def _is_disk_full(error: BaseException) -> bool:
    """Django's database errors keep the driver's code only in their cause."""
    return any(
        getattr(each, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(each, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(each, "sqlstate", None) == _POSTGRES_DISK_FULL
        for each in (error, error.__cause__)
    )


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):  # which may quote what neither database can store
        return str(error).replace("\0", "").encode(errors="replace").decode()
    if isinstance(error, MemoryError):
        return "The worker ran out of memory. Try fewer documents, or close other programs."
    if _is_disk_full(error):
        return "The disk is full. Free some space and try again."
    logger.error("A job failed", exc_info=error)
    return f"A fault in Compressweb ({type(error).__name__}). The server's log has the details."
