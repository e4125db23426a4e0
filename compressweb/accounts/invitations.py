"""Inviting people, and giving them rights."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from compressweb.accounts.models import Invitation, Right, Share, User
from compressweb.home import served_address


def invite(inviter: User, **grant: object) -> str:
    """A link that works once. `grant` is the thing, the right and the URL to land on."""
    token = Invitation.mint(inviter, **grant)
    return served_address(settings.HOME) + reverse("accounts:join", query={"token": token})


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """Use the invitation up, saving `user` if new. False if someone else was quicker."""
    if not invitation.delete()[0]:
        return False
    user.is_guest = invitation.right == Right.LABEL and (user.is_guest or user.pk is None)
    user.save()
    if invitation.thing and invitation.right:
        has_more = Share.objects.filter(
            user=user, thing=invitation.thing, right__gt=invitation.right
        )
        if not has_more.exists():
            grant(user, invitation.thing, Right(invitation.right))
    return True


def grant(user: User, thing: UUID, right: Right) -> None:
    Share.objects.update_or_create(user=user, thing=thing, defaults={"right": right})
    if right > Right.LABEL:
        User.objects.filter(pk=user.pk).update(is_guest=False)
