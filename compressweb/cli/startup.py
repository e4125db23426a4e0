"""Starts Django, for the commands that serve or administer."""

import fcntl
import os
import tempfile


def start_django() -> None:
    """Set Django up and bring the database up to date."""
    import django
    from django.conf import settings
    from django.core.management import call_command

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "compressweb.settings")
    os.umask(0o077)
    # Uploads and unpacked archives are as private as the rest, and too large for a /tmp in memory.
    os.environ["TMPDIR"] = str(settings.HOME / "tmp")
    tempfile.tempdir = None
    django.setup()
    with (settings.HOME / "migration.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        call_command("migrate", verbosity=0, skip_checks=True)
