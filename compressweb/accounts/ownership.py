"""Who may see what. Every page, job and download finds its objects through `visible_to`."""

import os
import shutil
import uuid
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Self

from django.apps import apps
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.db.models import Q
from django.db.models.signals import class_prepared, post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from compressweb.accounts.models import Invitation, Right, Share, User


class Request(HttpRequest):
    """A request that has passed the sign-in middleware."""

    user: User
    read_only: bool  # set by `fetch`: the page hides its forms, but for those with `data-reads`


class Owned(models.Model):
    """Something private to a user, with a folder of files that goes when it does."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    # A result is as private as what it was made from: name that foreign key here.
    guarded_by: ClassVar[str] = ""
    # The rights that `{% share_link %}` offers. What is shared needs a get_absolute_url.
    shared_as: ClassVar[tuple[Right, ...]] = (Right.VIEW, Right.EDIT)

    class Meta:
        abstract = True
        ordering = ["-created"]

    @classmethod
    def visible_to(cls, user: User, right: Right = Right.VIEW) -> models.QuerySet[Self]:
        shared = Q(pk__in=Share.objects.filter(user=user, right__gte=right).values("thing"))
        if not cls.guarded_by:
            return cls._default_manager.filter(Q(owner=user) | shared)
        guard: Any = cls._meta.get_field(cls.guarded_by).related_model
        guarded = Q(**{f"{cls.guarded_by}__in": guard.visible_to(user, right)})
        return cls._default_manager.filter(guarded | shared)

    def allows(self, user: User, right: Right) -> bool:
        if not self.guarded_by and self.owner_id == user.pk:
            return True
        return self.visible_to(user, right).filter(pk=self.pk).exists()

    @property
    def folder(self) -> Path:
        home: Path = settings.HOME
        return home / "files" / self._meta.label_lower / str(self.pk)

    def copy_files(self, target: Path) -> None:
        """For a backup. Override this where a file is ever changed in place."""
        shutil.copytree(self.folder, target, copy_function=os.link, dirs_exist_ok=True)


def fetch[AnyOwned: Owned](
    request: Request, model: type[AnyOwned], pk: uuid.UUID, right: Right | None = None
) -> AnyOwned:
    """The object, or 404 whether it is missing or someone else's.

    Unless told otherwise, GET needs the right to view and anything else the right to edit.
    """
    right = right or (Right.VIEW if request.method in ("GET", "HEAD") else Right.EDIT)
    visible = model.visible_to(request.user, min(right, Right.VIEW))
    if any(field.name == "job" for field in model._meta.fields):
        # Read before any result, or a page could pair partial results with a job that has since
        # ended, and never load again.
        visible = visible.select_related("job")
    found = get_object_or_404(visible, pk=pk)
    if right > Right.VIEW and not found.allows(request.user, right):
        raise PermissionDenied
    if right == Right.VIEW and not hasattr(request, "read_only"):
        request.read_only = not found.allows(request.user, Right.EDIT)
    return found


def owned_models() -> list[type[Owned]]:
    return [model for model in apps.get_models() if issubclass(model, Owned)]


@receiver(class_prepared)
def _watch_deletions(sender: type[models.Model], **_: object) -> None:
    if issubclass(sender, Owned):
        post_delete.connect(_remove_remains, sender)


def _remove_remains(instance: Owned, **_: object) -> None:
    Share.objects.filter(thing=instance.pk).delete()
    Invitation.objects.filter(thing=instance.pk).delete()
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
