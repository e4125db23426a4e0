from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from compressweb.accounts.models import SignInLink


@never_cache
@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token")
    if token and (user := SignInLink.redeem(token)):
        login(request, user)
    if request.user.is_authenticated:
        return redirect("/")
    status = 403 if token else 200
    return render(request, "accounts/sign_in.html", {"expired": bool(token)}, status=status)
