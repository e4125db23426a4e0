from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Avg, Q
from django.urls import reverse
from django.utils import timezone

from compressweb.accounts.models import Right, User
from compressweb.accounts.ownership import Owned, owned_models
from compressweb.jobs import presence


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting", "Running"  # for its children
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Queue(models.TextChoices):
    SHORT = "short"  # someone is watching, and it takes a moment
    LONG = "long"


ACTIVE = (State.QUEUED, State.RUNNING, State.WAITING)


class Job(Owned):
    """The truth about a piece of work. A message to a worker carries only this row's id."""

    task = models.CharField(max_length=100)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.LONG)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    title = models.TextField()
    url = models.TextField(blank=True)  # of the page that shows the result
    subject = models.UUIDField(null=True, db_index=True)  # deleting that object deletes the job

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)  # a write by any earlier attempt is refused
    claims = models.PositiveIntegerField(default=0)  # of the present task
    worker = models.CharField(max_length=255, blank=True)
    due = models.DateTimeField(default=timezone.now)  # after this, it is sent again
    started = models.DateTimeField(null=True)
    ended = models.DateTimeField(null=True)

    stage = models.TextField(blank=True)
    fraction = models.FloatField(default=0)
    error = models.TextField(blank=True)

    shared_as = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:detail", args=[self.pk])

    @classmethod
    def visible_to(cls, user: User, right: Right = Right.VIEW) -> models.QuerySet[Job]:
        """One's own jobs, and those on things that one has the right to."""
        allowed = Q(owner=user)
        for model in owned_models():
            if model is not cls:
                allowed |= Q(subject__in=model.visible_to(user, right).values("pk"))
        return cls._default_manager.filter(allowed)

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def lacks_worker(self) -> bool:
        return self.active and not presence.is_present(self.queue)

    @property
    def scratch(self) -> Path:
        """A folder that its attempts and its children share, removed when it ends."""
        home: Path = settings.HOME
        return home / "scratch" / str(self.parent_id or self.pk)

    def progress(self) -> float:
        if self.state == State.WAITING:
            return self.children.aggregate(mean=Avg("fraction"))["mean"] or 0.0
        return self.fraction

    def poll_milliseconds(self) -> int:
        """How soon its page asks again: an end is seen within a tenth of the wait so far."""
        waited = (timezone.now() - self.created) // timedelta(milliseconds=1)
        return min(max(waited // 10, 40), 500)

    def time_left(self) -> timedelta | None:
        """At the pace so far, once there is enough of it to judge by."""
        fraction = self.progress()
        if not self.started or self.state == State.QUEUED or fraction < 0.03:
            return None
        elapsed = timezone.now() - self.started
        return elapsed * (1 - fraction) / fraction if elapsed.total_seconds() > 1 else None
