"""One worker's hold on a job: the claim, the lease, and writes that only the holder can make."""

import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from compressweb.accounts.ownership import Owned
from compressweb.jobs import lifecycle
from compressweb.jobs.models import ACTIVE, Job, State
from engine.errors import CancelledError
from engine.progress import Progress

_BEAT_SECONDS = 0.25


class Attempt:
    """What a task is given. A task may be run again from the start at any moment, so it stores
    results only inside `writing` or `finishing`."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.progress = Progress(self._note)
        self.over = False
        self._drafts: list[Path] = []
        self._latest = ("Starting", 0.0)

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: str, task: str, worker: str) -> Attempt | None:
        """None if the message is stale: the job is taken, over, or on to another task."""
        claimed = Job.objects.filter(pk=job_id, task=task, state=State.QUEUED).update(
            state=State.RUNNING,
            attempt=F("attempt") + 1,
            claims=F("claims") + 1,
            worker=worker,
            due=lifecycle.lease_end(),
            started=timezone.now(),
        )
        return cls(Job.objects.get(pk=job_id)) if claimed else None

    def subject[AnyOwned: Owned](self, model: type[AnyOwned]) -> AnyOwned:
        found = model._default_manager.filter(pk=self.job.subject).first()
        if found is None:
            raise CancelledError
        return found

    def draft(self, name: str) -> Path:
        """A path of this attempt's own, for a file to be moved into place by `publish`."""
        folder = self.job.scratch / f"{self.job.pk}-{self.job.attempt}"
        folder.mkdir(parents=True, exist_ok=True)
        self._drafts.append(folder / name)
        return folder / name

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A short transaction, entered only if this attempt still holds the job."""
        # Drafts reach the disk before any row points to them, and outside the write lock.
        for draft in filter(Path.is_file, self._drafts):
            sync(draft)
        with transaction.atomic():
            if self.job.parent_id:  # the parent first, as in `abandon`, or the two could deadlock
                list(Job.objects.select_for_update().filter(pk=self.job.parent_id))
            if not self._held().update(due=lifecycle.lease_end()):
                raise CancelledError
            yield

    @contextmanager
    def finishing(self, url: str = "") -> Iterator[None]:
        """Like `writing`, and the same transaction ends the job: what it stores is stored once."""
        with self.writing():
            self._held().update(
                state=State.DONE, fraction=1, ended=timezone.now(), url=url or self.job.url
            )
            yield
            if self.job.parent_id:
                _wake_if_children_ended(self.job.parent_id)
            else:
                lifecycle.remove_scratch(self.job)
        self.over = True

    def fan_out(self, task: str, arguments: Iterable[Mapping[str, object]], *, merge: str) -> None:
        """Run `task` as a child for each set of arguments; the last to end queues `merge`.

        The children have this job's subject and share its scratch folder. Only a job without a
        parent can fan out.
        """
        job = self.job
        same = {"owner_id": job.owner_id, "subject": job.subject, "queue": job.queue}
        children = [
            Job(task=task, arguments=each, parent=job, due=lifecycle.lease_end(), **same)
            for each in arguments
        ]
        with self.writing():
            self._held().update(state=State.WAITING, task=merge, claims=0, stage=self._latest[0])
            for child in Job.objects.bulk_create(children):
                lifecycle.send(child)
            _wake_if_children_ended(job.pk)
        self.over = True

    def fail(self, reason: str) -> None:
        with suppress(CancelledError), self.writing():
            lifecycle.abandon(self.job, State.FAILED, reason)

    @contextmanager
    def leased(self) -> Iterator[None]:
        """Keep the lease and the progress fresh from a thread, and notice a cancellation."""
        ended = threading.Event()
        thread = threading.Thread(target=self._beat, args=[ended], daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _beat(self, ended: threading.Event) -> None:
        saved, renew_at = None, 0.0
        while not ended.wait(_BEAT_SECONDS):
            try:
                if self._latest != saved or time.monotonic() > renew_at:
                    stage, fraction = saved = self._latest
                    renew_at = time.monotonic() + settings.JOB_LEASE_SECONDS / 4
                    self._held().update(due=lifecycle.lease_end(), stage=stage, fraction=fraction)
                if not self._held().exists():
                    self.progress.cancel()
            except DatabaseError, InterfaceError:  # the lease outlasts many missed beats
                saved = None
                connection.close()
        connection.close()

    def _note(self, stage: str, fraction: float) -> None:
        self._latest = (stage, min(max(fraction, 0.0), 1.0))

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=State.RUNNING)


def publish(draft: Path, path: Path) -> None:
    """Move a finished file into place. Call this inside `writing` or `finishing`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(path)
    sync(path.parent)  # or a power cut could keep the row and undo the rename


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _wake_if_children_ended(job_id: UUID) -> None:
    waiting = Job.objects.filter(pk=job_id, state=State.WAITING)
    busy = Job.objects.filter(parent=job_id, state__in=ACTIVE).exists()
    if not busy and (job := waiting.first()):
        waiting.update(state=State.QUEUED, fraction=1, due=lifecycle.lease_end())
        lifecycle.send(job)
