"""The API object: token authentication, and errors as JSON that names the cause."""

import logging
from typing import Any

import orjson
from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from compressweb.accounts.models import ApiToken, User
from engine import VERSION
from engine.errors import InputError

logger = logging.getLogger(__name__)

_DESCRIPTION = """Send a token from **Account → API tokens** as `Authorization: Bearer TOKEN`.

Work on a corpus or a file answers with a job. Ask for `/api/jobs/{job}` until its `state` is
`done`, `failed` or `cancelled`. An error is `{"detail": "its cause"}`."""
_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    InputError: (400, ""),
    BadRequest: (400, ""),
    MultiPartParserError: (400, ""),
    SuspiciousOperation: (400, "The request is too large or malformed."),
    AuthenticationError: (401, "Send a valid token as 'Authorization: Bearer TOKEN'."),
    PermissionDenied: (403, "This is shared with you, but not with the right to do that."),
    Http404: (404, "There is no such thing, or it belongs to someone else."),
}


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if found := ApiToken.find(token):
            request.user = found.user
        return found.user if found else None


class StrictParser(Parser):
    """Unlike the standard parser, orjson refuses NaN and half a surrogate pair."""

    def parse_body(self, request: HttpRequest) -> Any:
        return orjson.loads(request.body)


class Docs(Swagger):
    template = "api/docs.html"
    # A deep link is a link inside a button, which a screen reader cannot reach.
    default_settings = {
        "layout": "BaseLayout",
        "deepLinking": False,
        "defaultModelsExpandDepth": -1,
    }


api = NinjaAPI(
    title="Compressweb",
    version=VERSION,
    description=_DESCRIPTION,
    auth=Token(),
    docs=Docs(),
    parser=StrictParser(),
    urls_namespace="api",
)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors]
    return api.create_response(request, {"detail": "; ".join(causes)}, status=422)


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    status, cause = next((r for kind, r in _REFUSALS.items() if isinstance(error, kind)), (500, ""))
    if status == 500:
        logger.error("An API call failed", exc_info=error)
        cause = "A fault in Compressweb. The server's log has the details."
    return api.create_response(request, {"detail": cause or str(error)}, status=status)


for _kind in (*_REFUSALS, Exception):
    api.add_exception_handler(_kind, _refuse)
