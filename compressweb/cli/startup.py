"""Starts Django, for the commands that serve or administer."""

import fcntl
import gc
import os
import signal
import sys
import tempfile

from engine.errors import InputError

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def start_django() -> None:
    """Set Django up and bring the database up to date."""
    import django
    from django.conf import settings
    from django.db import OperationalError, connection

    from compressweb.schema import migrate

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "compressweb.settings")
    os.umask(0o077)
    # Uploads and unpacked archives are as private as the rest, and too large for a /tmp in memory.
    os.environ["TMPDIR"] = tempfile.tempdir = str(settings.HOME / "tmp")
    gc.disable()  # importing makes many objects and no garbage
    django.setup()
    gc.freeze()
    gc.enable()
    # The lock also covers SQLite's first switch to WAL, which can fail without waiting its turn.
    with (settings.HOME / "migration.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            migrate(connection, "The database")
        except OperationalError as error:
            raise InputError(f"The database cannot be used: {error}") from error


def exit_on_signals() -> None:
    def stop(*_: object) -> None:
        for each in _STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)  # a second Ctrl-C must not cut the clean-up short
        sys.exit(0)

    for each in _STOP_SIGNALS:
        signal.signal(each, stop)
