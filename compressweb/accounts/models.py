import secrets
import uuid
from datetime import datetime, timedelta
from hashlib import sha256
from typing import ClassVar, Self

from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

THROTTLE_WINDOW = timedelta(minutes=10)


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)  # invited to label, and sees nothing else

    @classmethod
    def installation_owner(cls) -> User:
        """The person who starts the server."""
        return cls.objects.get_or_create(username="owner", defaults={"is_superuser": True})[0]

    @classmethod
    def called(cls, name: str) -> User | None:
        """In any letter case. SQLite's `iexact` would know only the case of A to Z."""
        alike = (user for user in cls.objects.all() if user.username.casefold() == name.casefold())
        return min(alike, key=lambda user: user.username != name, default=None)

    @transaction.atomic
    def bar(self) -> None:
        """Sessions, tokens and links are deleted, so that admitting them again revives none."""
        self.is_active = False
        self.save(update_fields=["is_active"])
        for kind in (SignInLink, Invitation, ApiToken):
            kind.objects.filter(user=self).delete()
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(self.pk):
                session.delete()


@receiver(user_logged_in)
def _clear_expired_sessions(**_: object) -> None:
    """Django never does so by itself."""
    Session.objects.filter(expire_date__lt=timezone.now()).delete()


class Right(models.IntegerChoices):
    """Each includes those before it."""

    LABEL = 1, "label"
    VIEW = 2, "view"
    EDIT = 3, "edit"
    OWN = 4, "own"


class Share(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="shares")
    thing = models.UUIDField(db_index=True)  # the id of any Owned object
    right = models.PositiveSmallIntegerField(choices=Right)

    class Meta:
        constraints = [models.UniqueConstraint("user", "thing", name="one_share_a_user")]

    def __str__(self) -> str:
        return f"{self.user} may {self.get_right_display()}"


class Secret(models.Model):
    """Something that a random token stands for. Only a digest of the token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    lifetime: ClassVar[timedelta]

    class Meta:
        abstract = True

    @classmethod
    def mint(cls, user: User, **values: object) -> str:
        """Store a new one and give its token, which cannot be had again."""
        cls._default_manager.filter(created__lt=timezone.now() - cls.lifetime).delete()
        token = secrets.token_urlsafe(32)
        cls._default_manager.create(user=user, digest=_digest(token), **values)
        return token

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        since = timezone.now() - cls.lifetime
        return cls._default_manager.filter(created__gt=since, user__is_active=True)

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.live().filter(digest=_digest(token)).select_related("user").first()

    @property
    def expires(self) -> datetime:
        return self.created + self.lifetime


class SignInLink(Secret):
    single_use = models.BooleanField(default=False)

    lifetime = timedelta(hours=1)

    def __str__(self) -> str:
        return f"link for {self.user}"

    @classmethod
    def issue(cls, user: User, *, single_use: bool = False) -> str:
        """A new link's path. The token is in the query, which Django never logs."""
        return reverse("accounts:sign_in", query={"token": cls.mint(user, single_use=single_use)})

    @classmethod
    def redeem(cls, token: str) -> User | None:
        link = cls.find(token)
        if link is None or (link.single_use and not link.delete()[0]):
            return None
        return link.user


class Invitation(Secret):
    """From `user`, for one person: an account, and perhaps a right to one thing."""

    thing = models.UUIDField(null=True)
    right = models.PositiveSmallIntegerField(choices=Right, null=True)
    url = models.TextField(default="/")  # where they are taken

    lifetime = timedelta(days=7)

    def __str__(self) -> str:
        return f"invitation from {self.user}"


class ApiToken(Secret):
    name = models.CharField(max_length=100)

    lifetime = timedelta(days=365)

    def __str__(self) -> str:
        return self.name


class SignInAttempt(models.Model):
    """A password was tried and has not turned out right."""

    name_digest = models.CharField(max_length=64)  # people type passwords into the name field
    address = models.CharField(max_length=64)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"attempt from {self.address}"

    @classmethod
    def allow(cls, name: str, address: str) -> bool:
        """Count an attempt, unless there have been too many. A stranger's few guesses from one
        address do not lock the real user out at another."""
        cls.objects.filter(created__lt=timezone.now() - THROTTLE_WINDOW).delete()
        attempt = cls.objects.create(name_digest=_digest(name.casefold()), address=address[:64])
        on_name = cls.objects.filter(name_digest=attempt.name_digest)
        allowed = (
            on_name.filter(address=attempt.address).count() <= 5
            and cls.objects.filter(address=attempt.address).count() <= 30
            and on_name.count() <= 50
        )
        if not allowed:
            attempt.delete()
        return allowed

    @classmethod
    def forgive(cls, name: str, address: str) -> None:
        cls.objects.filter(name_digest=_digest(name.casefold()), address=address[:64]).delete()


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
