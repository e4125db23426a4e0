from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRefresh

from compressweb.ui.features import links

View = Callable[..., Any]


def open_to_guests(view: View) -> View:
    """Marks a view that someone invited only to label may use."""
    view.open_to_guests = True  # type: ignore[attr-defined]
    return view


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every view needs a signed-in user unless it is marked `login_not_required`."""

    def process_view(self, request: HttpRequest, view_func: View, *arguments: Any) -> Any:
        private = getattr(view_func, "login_required", True)
        closed = private and not hasattr(view_func, "open_to_guests")
        if closed and getattr(request.user, "is_guest", False):
            return redirect(next((link.view for link in links("guest_menu")), "accounts:account"))
        return super().process_view(request, view_func, *arguments)

    def handle_no_permission(self, request: HttpRequest, view_func: View) -> Any:
        if request.headers.get("HX-Request"):  # or the sign-in page would land inside a fragment
            return HttpResponseClientRefresh()
        return super().handle_no_permission(request, view_func)
