"""`compressweb link`: a new sign-in link for the owner."""

from argparse import ArgumentParser, Namespace

from compressweb.cli.startup import start_django
from engine.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.set_defaults(run=run)


def run(_: Namespace) -> None:
    start_django()

    from django.conf import settings

    from compressweb.accounts.models import SignInLink, User

    address = settings.HOME / "address"
    if not address.exists():
        raise InputError(f"No server has run from {settings.HOME}. Start one with `compressweb`.")
    print(address.read_text() + SignInLink.issue(User.installation_owner()))
