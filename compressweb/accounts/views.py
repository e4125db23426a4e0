"""Getting in and out: the pages that need no account, and signing out."""

from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from compressweb.accounts import invitations
from compressweb.accounts.forms import JoinForm, SignInForm
from compressweb.accounts.middleware import open_to_guests
from compressweb.accounts.models import Invitation, SignInLink, User


@never_cache
@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    token, form = request.GET.get("token"), SignInForm(request, request.POST or None)
    if token and (user := SignInLink.redeem(token)):
        login(request, user)
        request.session["came_by_link"] = True  # so a forgotten password can be replaced
    elif form.is_valid():
        login(request, form.get_user())
    if request.user.is_authenticated:
        wanted = request.GET.get("next", "/")
        local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return redirect(wanted if local else "/")
    context = {
        "expired": bool(token),
        "form": form,
        "has_passwords": User.objects.exclude(password="").exists(),
    }
    return render(request, "accounts/sign_in.html", context, status=403 if token else 200)


@open_to_guests
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("accounts:sign_in")


@never_cache
@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    if "token" in request.GET:  # out of the address bar at once
        request.session.pop("invitation", None)
        if found := Invitation.find(request.GET["token"]):  # a stranger is given no session row
            request.session["invitation"] = [str(found.pk)]
        return redirect("accounts:join")
    invitation = Invitation.live().filter(pk__in=request.session.get("invitation", [])).first()
    if invitation is None:
        return render(request, "accounts/join.html", status=403)
    known = request.user if isinstance(request.user, User) else None
    form = JoinForm(request.POST or None)
    if request.method == "POST" and (known or form.is_valid()):
        user = known or form.save(commit=False)
        if not invitations.accept(invitation, user):
            return redirect("accounts:join")
        login(request, user)
        return redirect(invitation.url)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


@never_cache
@login_not_required
def health(_: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")
