"""waitress, set up for large uploads, which only people who are signed in may send."""

import ctypes
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import orjson
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import Error

from compressweb.accounts.models import ApiToken

STRANGERS_BYTES = 2**19  # of a request's body; waitress keeps this much in memory
_FORM_OVERHEAD_BYTES = 2**20
_M_ARENA_MAX = -8  # from <malloc.h>
_BEHIND_PROXY: dict[str, Any] = {
    "url_scheme": "https",
    "trusted_proxy": "*",
    "trusted_proxy_headers": "x-forwarded-for",
}


def web_server(listener: socket.socket) -> BaseWSGIServer:
    _share_heaps()
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        connection_limit=400,
        asyncore_use_poll=True,  # select() fails past 1,024 open files, and a connection has three
        recv_bytes=2**18,
        max_request_body_size=settings.UPLOAD_BYTES + _FORM_OVERHEAD_BYTES,
        **(_BEHIND_PROXY if settings.HTTPS else {}),
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server


def _share_heaps() -> None:
    """Or glibc gives each new thread a heap, which stays as large as its largest request."""
    with suppress(AttributeError):  # another C library
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


class _NotSignedInError(Error):
    def to_response(self, ident: str | None = None) -> Any:
        """In the shape of every other error of the API."""
        body = orjson.dumps({"detail": self.body})
        return "401 Unauthorized", [("Content-Type", "application/json")], body


class _Request(HTTPRequestParser):
    """waitress stores a whole body before Django sees who sent it, so that is checked here."""

    is_admitted = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        size = max(self.content_length, self.body_bytes_received)  # chunks declare no length
        if size > STRANGERS_BYTES and not (self.is_admitted or self.error):
            self.is_admitted = _is_signed_in(self.headers)
            if not self.is_admitted:
                self.error = _NotSignedInError("Sign in, or send a valid token, and try again.")
        if not self.error:
            return consumed
        # Answering "Expect: 100-continue" would have waitress store a body that it has refused.
        self.completed, self.expect_continue = True, False
        return len(data)


class _Channel(HTTPChannel):
    parser_class = _Request


def _is_signed_in(headers: Mapping[str, str]) -> bool:
    cookies = parse_cookie(headers.get("COOKIE", ""))
    token = headers.get("AUTHORIZATION", "").partition(" ")[2]
    try:
        session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
        return SESSION_KEY in session or bool(ApiToken.find(token))
    finally:
        connection.close()  # Django checks a kept connection only in the threads of its requests
