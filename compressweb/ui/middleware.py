from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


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
