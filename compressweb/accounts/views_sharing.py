"""The one page on which anything is shared."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from compressweb.accounts import invitations
from compressweb.accounts.forms import ShareForm
from compressweb.accounts.models import Invitation, Right, Share, User
from compressweb.accounts.ownership import Request, owned_models


@never_cache
def share(request: Request, thing: UUID) -> HttpResponse:
    found, link = _owned(request, thing), None
    shares = Share.objects.filter(thing=thing).select_related("user").order_by("user__username")
    if "remove" in request.POST:
        shares.filter(user=User.called(request.POST["remove"])).delete()
        return redirect(request.path)
    form = ShareForm(found, request.user, request.POST or None)
    if form.is_valid():
        person, right = form.cleaned_data["person"], form.cleaned_data["right"]
        if person:
            invitations.grant(person, thing, right)
            return redirect(request.path)
        link = invitations.invite(
            request.user, thing=thing, right=right, url=found.get_absolute_url()
        )
    guard = getattr(found, found.guarded_by) if found.guarded_by else None
    context = {
        "thing": found,
        "form": form,
        "link": link,
        "shares": shares,
        "guard": guard,
        "guard_kind": guard and guard._meta.verbose_name,
        "to_label": Right.LABEL in found.shared_as,
        "invitations": Invitation.live().filter(user=request.user, thing=thing),
    }
    return render(request, "accounts/share.html", context)


def _owned(request: Request, pk: UUID) -> Any:
    for model in owned_models():
        if model.shared_as and (found := model.visible_to(request.user, Right.OWN).filter(pk=pk)):
            return found[0]
    raise Http404
