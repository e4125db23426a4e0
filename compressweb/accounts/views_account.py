"""One's own password and API tokens, and the owner's list of people."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from compressweb.accounts import invitations
from compressweb.accounts.forms import TokenForm, plain_password_help
from compressweb.accounts.middleware import open_to_guests
from compressweb.accounts.models import ApiToken, Invitation, User
from compressweb.accounts.ownership import Request


@open_to_guests
def account(request: Request) -> HttpResponse:
    needs_old = request.user.password and not request.session.get("came_by_link")
    form = (PasswordChangeForm if needs_old else SetPasswordForm)(
        request.user, request.POST or None
    )
    plain_password_help(form)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session.pop("came_by_link", None)
        messages.success(request, "Your password is set.")
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
def tokens(request: Request) -> HttpResponse:
    form, token = TokenForm(request.POST or None), None
    if form.is_valid():
        form, token = TokenForm(), ApiToken.mint(request.user, name=form.cleaned_data["name"])
    context = {"form": form, "token": token, "tokens": ApiToken.live().filter(user=request.user)}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: Request, token: UUID) -> HttpResponse:
    get_object_or_404(ApiToken, user=request.user, pk=token).delete()
    return redirect("accounts:tokens")


@require_POST
def revoke_invitation(request: Request, invitation: UUID) -> HttpResponse:
    found = get_object_or_404(Invitation, user=request.user, pk=invitation)
    found.delete()
    return redirect("accounts:share", found.thing) if found.thing else redirect("accounts:people")


@never_cache
def people(request: Request) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    others = User.objects.exclude(pk=request.user.pk).order_by("username")
    if "bar" in request.POST:
        get_object_or_404(others, username=request.POST["bar"].replace("\0", "")).bar()
        return redirect("accounts:people")
    if "admit" in request.POST:
        others.filter(username=request.POST["admit"].replace("\0", "")).update(is_active=True)
        return redirect("accounts:people")
    context = {
        "people": others,
        "link": invitations.invite(request.user) if "invite" in request.POST else None,
        "invitations": Invitation.live().filter(user=request.user, thing=None),
    }
    return render(request, "accounts/people.html", context)
