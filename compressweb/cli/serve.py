"""`compressweb serve`: the web server and its workers, until Ctrl-C."""

import errno
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace

from compressweb.cli.options import whole_number
from compressweb.cli.startup import start_django
from engine.errors import InputError

_FORM_OVERHEAD_BYTES = 2**20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=whole_number(0, 65535), default=8000, help="default 8000; 0 finds a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.add_argument("--no-worker", action="store_true", help="workers are run separately")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    listener = _listen(arguments.port)
    start_django()

    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from waitress.server import create_server

    from compressweb.jobs.models import Queue
    from compressweb.jobs.supervisor import supervising

    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, _stop)
    with supervising([] if arguments.no_worker else list(Queue)):
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            max_request_body_size=settings.UPLOAD_BYTES + _FORM_OVERHEAD_BYTES,
        )
        _welcome(f"http://127.0.0.1:{listener.getsockname()[1]}", browser=not arguments.no_browser)
        server.run()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise InputError(
            f"Port {port} is in use. Stop what is using it, or choose another with --port."
        ) from None


def _welcome(address: str, *, browser: bool) -> None:
    from django.conf import settings

    from compressweb.accounts.models import SignInLink, User

    owner = User.installation_owner()
    (settings.HOME / "address").write_text(address)
    print(f"Compressweb is running. Open this link to sign in:\n\n    {address}", end="")
    print(
        f"{SignInLink.issue(owner)}\n\nData is kept in {settings.HOME}. Ctrl-C stops.", flush=True
    )
    if browser:  # other users of this machine can read a browser's command line: use it once
        link = address + SignInLink.issue(owner, single_use=True)
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _stop(*_: object) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
    sys.exit(0)
