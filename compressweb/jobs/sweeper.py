"""Sends again the jobs whose worker or message was lost, and clears away what they left."""

import shutil
import time
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from compressweb.jobs import lifecycle
from compressweb.jobs.models import ACTIVE, Job, State

MOST_CLAIMS = 3
_DAY = 24 * 60 * 60

swept = Signal()  # for a feature's own housekeeping


def sweep() -> None:
    overdue = Job.objects.filter(state__in=[State.QUEUED, State.RUNNING], due__lte=timezone.now())
    for job in overdue.order_by("created"):
        with transaction.atomic():
            unchanged = overdue.filter(pk=job.pk, attempt=job.attempt)
            if job.claims >= MOST_CLAIMS and unchanged.exists():
                reason = f"Its worker died {MOST_CLAIMS} times, most likely for lack of memory."
                lifecycle.abandon(job, State.FAILED, reason)
            elif job.state == State.QUEUED and job.lacks_worker:
                continue  # another message would only pile up
            elif unchanged.update(state=State.QUEUED, due=lifecycle.lease_end()):
                lifecycle.send(job)
    _remove_leftovers()
    swept.send(Job)


def release(worker: str, *, blameless: bool) -> None:
    """End the leases of a worker that is known to be gone, so that no one waits them out."""
    held = Job.objects.filter(state=State.RUNNING, worker=worker)
    held.update(due=timezone.now(), **({"claims": 0} if blameless else {}))
    # Messages that it had fetched went with it.
    Job.objects.filter(state=State.QUEUED).update(due=timezone.now())


def _remove_leftovers() -> None:
    folders = list((settings.HOME / "scratch").iterdir())  # first: a job is older than its folder
    active = {str(pk) for pk in Job.objects.filter(state__in=ACTIVE).values_list("pk", flat=True)}
    for folder in folders:
        if folder.name not in active:
            shutil.rmtree(folder, ignore_errors=True)
    for path in (settings.HOME / "tmp").iterdir():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _DAY:
                path.unlink()
