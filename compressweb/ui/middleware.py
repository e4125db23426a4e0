from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

View = Callable[[HttpRequest], HttpResponse]

# No inline script, and nothing from another host. Plotly needs inline style and blob images.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return respond


class CompressionMiddleware(GZipMiddleware):
    """For text that crosses a network. On this machine, packing takes longer than sending."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_local = request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        if is_local or not is_text or response.status_code != 200:
            return response
        return super().process_response(request, response)
