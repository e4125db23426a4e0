"""Starting and ending jobs. Each change of state is one conditional UPDATE."""

import shutil
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import Signal
from django.utils import timezone

from compressweb.accounts.models import User
from compressweb.accounts.ownership import Owned, owned_models
from compressweb.jobs import broker
from compressweb.jobs.models import ACTIVE, Job, Queue, State

# Sent with `job` in the transaction that fails or cancels it, so a feature can undo its part.
abandoned = Signal()


def start(
    task: str,
    owner: User,
    title: str,
    *,
    subject: Owned | None = None,
    arguments: Mapping[str, object] | None = None,
    url: str = "",
    queue: Queue = Queue.LONG,
) -> Job:
    """Queue a task of `worker` by name. Call this in the transaction that makes its subject."""
    job = Job.objects.create(
        task=task,
        owner=owner,
        title=title,
        subject=subject.pk if subject else None,
        arguments=arguments or {},
        url=url,
        queue=queue,
        due=lease_end(),
    )
    send(job)
    return job


def send(job: Job) -> None:
    transaction.on_commit(partial(broker.send, job.task, job.pk, job.queue))


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def cancel(job: Job) -> None:
    """Takes effect at once: its worker can write no more, and stops when it next looks."""
    abandon(job, State.CANCELLED)


@transaction.atomic
def abandon(job: Job, state: State, error: str = "") -> None:
    """End a job without a result, and with it its parent and children."""
    root = Job.objects.select_for_update().filter(pk=job.parent_id or job.pk).first()
    if root and root.active:
        family = Job.objects.filter(models.Q(pk=root.pk) | models.Q(parent=root), state__in=ACTIVE)
        family.update(state=state, error=error, ended=timezone.now())
        abandoned.send(Job, job=root)
        remove_scratch(root)


def remove_scratch(job: Job) -> None:
    transaction.on_commit(partial(shutil.rmtree, job.scratch, ignore_errors=True))


def delete_jobs_with_their_subjects() -> None:
    for model in owned_models():
        if model is not Job:
            pre_delete.connect(_lock_jobs, model)
            post_delete.connect(_delete_jobs, model)


def _lock_jobs(instance: Owned, **_: object) -> None:
    """In a worker's order, or the two could deadlock: parent, child, and only then the subject."""
    jobs = Job.objects.select_for_update().filter(subject=instance.pk, state__in=ACTIVE)
    list(jobs.order_by("created").values_list("pk"))


def _delete_jobs(instance: Owned, **_: object) -> None:
    Job.objects.filter(subject=instance.pk).delete()
