"""Who may see what. Every page, job and download finds its objects through `visible_to`."""

import shutil
import uuid
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import class_prepared, post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from compressweb.accounts.models import User


class Request(HttpRequest):
    """A request that has passed the sign-in middleware."""

    user: User


class Owned(models.Model):
    """Something private to a user, with a folder of files that goes when it does."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    # A result is as private as what it was made from: name that foreign key here.
    guarded_by: ClassVar[str] = ""

    class Meta:
        abstract = True
        ordering = ["-created"]

    @classmethod
    def visible_to(cls, user: User) -> models.QuerySet[Self]:
        if not cls.guarded_by:
            return cls._default_manager.filter(owner=user)
        guard: Any = cls._meta.get_field(cls.guarded_by).related_model
        return cls._default_manager.filter(**{f"{cls.guarded_by}__in": guard.visible_to(user)})

    @property
    def folder(self) -> Path:
        home: Path = settings.HOME
        return home / "files" / self._meta.label_lower / str(self.pk)


AnyOwned = TypeVar("AnyOwned", bound=Owned)


def fetch(request: Request, model: type[AnyOwned], pk: uuid.UUID) -> AnyOwned:
    """The object, or 404 whether it is missing or someone else's."""
    return get_object_or_404(model.visible_to(request.user), pk=pk)


@receiver(class_prepared)
def _watch_deletions(sender: type[models.Model], **_: object) -> None:
    if issubclass(sender, Owned):
        post_delete.connect(_remove_folder, sender)


def _remove_folder(instance: Owned, **_: object) -> None:
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
