import secrets
from datetime import timedelta
from hashlib import sha256

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

LINK_LIFETIME = timedelta(hours=1)


class User(AbstractUser):
    @classmethod
    def installation_owner(cls) -> "User":
        """The person who starts the server."""
        return cls.objects.get_or_create(username="owner", defaults={"is_superuser": True})[0]


class SignInLink(models.Model):
    """Signs its user in until it expires. Only a digest of the token is kept."""

    user = models.ForeignKey(User, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    single_use = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"link for {self.user}"

    @classmethod
    def issue(cls, user: User, *, single_use: bool = False) -> str:
        """A new link's path. The token is in the query, which Django never logs."""
        cls.objects.filter(expires__lt=timezone.now()).delete()
        token, expires = secrets.token_urlsafe(32), timezone.now() + LINK_LIFETIME
        cls.objects.create(user=user, digest=digest(token), expires=expires, single_use=single_use)
        return reverse("accounts:sign_in", query={"token": token})

    @classmethod
    def redeem(cls, token: str) -> User | None:
        live = cls.objects.filter(expires__gt=timezone.now(), user__is_active=True)
        link = live.filter(digest=digest(token)).select_related("user").first()
        if link is None or (link.single_use and not link.delete()[0]):
            return None
        return link.user


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
