"""`compressweb link`: a new sign-in link."""

from argparse import ArgumentParser, Namespace

from compressweb.cli.startup import start_django
from engine.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="whose link (default: the owner's)")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    start_django()

    from django.conf import settings

    from compressweb.accounts.models import SignInLink, User
    from compressweb.home import served_address

    if not (address := served_address(settings.HOME)):
        raise InputError(f"No server has run from {settings.HOME}. Start one with `compressweb`.")
    name = arguments.name
    user = User.called(name) if name else User.installation_owner()
    if user is None:
        raise InputError(f"Nobody here is called {name!r}.")
    if not user.is_active:
        raise InputError(f"{user} is barred. Admit them again under Account → People.")
    print(address + SignInLink.issue(user))
