"""`compressweb serve`: the web server and its workers, until Ctrl-C."""

import errno
import os
import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from ipaddress import ip_address

from compressweb.cli.options import whole_number
from compressweb.cli.startup import exit_on_signals, start_django
from engine.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=whole_number(0, 65535), default=8000, help="default 8000; 0 finds a free one"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets colleagues on your network reach it"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.add_argument("--no-worker", action="store_true", help="workers are run separately")
    parser.add_argument("--no-link", action="store_true", help="for when the output is logged")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    listener = _listen(arguments.host, arguments.port)
    host, port = listener.getsockname()
    if host != "127.0.0.1":
        os.environ["COMPRESSWEB_ANY_HOST"] = "1"
    start_django()

    from django.conf import settings

    from compressweb.jobs.models import Queue
    from compressweb.jobs.supervisor import supervising
    from compressweb.webserver import web_server

    exit_on_signals()
    os.register_at_fork(after_in_child=listener.close)  # a worker must not hold the port
    with supervising([] if arguments.no_worker else list(Queue)):
        server = web_server(listener)
        name = socket.gethostname() if ip_address(host).is_unspecified else arguments.host
        _welcome(settings.PUBLIC_URL or f"http://{name}:{port}", arguments)
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            remedy = "Stop what is using it, or choose another with --port."
            raise InputError(f"Port {port} is in use. {remedy}") from None
        raise InputError(f"Cannot serve on {host}, port {port}: {error.strerror}") from None


def _welcome(address: str, arguments: Namespace) -> None:
    from django.conf import settings

    from compressweb.accounts.models import SignInLink, User
    from compressweb.home import record_address

    owner = User.installation_owner()
    record_address(settings.HOME, address)
    if arguments.no_link:
        print(f"Compressweb is running at {address}. To sign in: compressweb link", flush=True)
        return
    print(
        f"Compressweb is running. Open this link to sign in:\n\n"
        f"    {address}{SignInLink.issue(owner)}\n\n"
        f"Data is kept in {settings.HOME}. Ctrl-C stops.",
        flush=True,
    )
    if not arguments.no_browser:  # others on this machine can read a browser's command line
        link = address + SignInLink.issue(owner, single_use=True)
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
