"""A whole installation as one tar file: its rows in a SQLite database, and its files.

The database in a backup is migrated like any other, so a backup opens in every later version and
can be restored into either kind of database.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, DataError, connection, transaction

from compressweb.accounts.models import User
from compressweb.accounts.ownership import Owned, owned_models
from compressweb.backups.archive import DATABASE, pack, unpack
from compressweb.backups.rows import COPY, opened_copy, replace_rows
from compressweb.jobs import lifecycle
from compressweb.jobs.attempt import publish, sync
from compressweb.jobs.models import ACTIVE, Job, State
from engine.errors import InputError


def back_up(path: Path) -> None:
    """Nothing is locked meanwhile: rows come from one snapshot, and files as hard links."""
    if path.exists():
        raise InputError(f"{path} exists. Choose another name, or remove it first.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    with _staging() as staging:
        with opened_copy(staging / DATABASE):
            while not _take_snapshot(staging):
                shutil.rmtree(staging / "files", ignore_errors=True)
        pack(staging, path)


def restore(path: Path, *, replace: bool = False) -> None:
    if not replace and (User.objects.count() > 1 or any(_things())):
        raise InputError(
            "This installation holds data. To lose it for the backup's, add --replace."
        )
    with _staging() as staging:
        unpack(path, staging)
        with opened_copy(staging / DATABASE), transaction.atomic():
            old = {thing.folder for thing in _things()}
            stale = {file for folder in old for file in _files_in(folder)}
            _restore_rows()
            new = {thing.folder for thing in _things()}
            for file in _files_in(staging / "files"):  # after the rows: no rollback undoes this
                sync(file)
                publish(file, target := settings.HOME / file.relative_to(staging))
                stale.discard(target)
            for job in Job.objects.filter(state__in=ACTIVE, parent=None):
                lifecycle.abandon(job, State.FAILED, "It was unfinished when the backup was made.")
    for file in stale:
        file.unlink(missing_ok=True)
    for folder in old - new:
        shutil.rmtree(folder, ignore_errors=True)


def _restore_rows() -> None:
    try:
        replace_rows(COPY, DEFAULT_DB_ALIAS)
    except DataError as error:  # SQLite takes a NUL, and text of any length
        raise InputError(f"PostgreSQL refuses a value in this backup: {error}") from error
    Session.objects.all().delete()  # the same user id may now be someone else's


def _things() -> Iterator[Owned]:
    return (thing for model in owned_models() for thing in model._base_manager.all())


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def _take_snapshot(staging: Path) -> bool:
    """False if something was deleted before its files were reached, so that it must be redone."""
    repeatable = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{repeatable}")  # `atomic` would take SQLite's write lock
        try:
            lost = _copy_files(staging)
            with transaction.atomic(COPY):
                replace_rows(DEFAULT_DB_ALIAS, COPY)
        finally:
            cursor.execute("ROLLBACK")
    return all(type(thing)._base_manager.filter(pk=thing.pk).exists() for thing in lost)


def _copy_files(staging: Path) -> list[Owned]:
    """Gives the things that had no files, or lost them on the way."""
    lost = []
    for thing in _things():
        try:
            thing.copy_files(staging / thing.folder.relative_to(settings.HOME))
        except FileNotFoundError, shutil.Error:
            if thing.folder.exists():
                raise
            lost.append(thing)
    return lost


@contextmanager
def _staging() -> Iterator[Path]:
    with TemporaryDirectory(dir=settings.HOME / "tmp") as folder:
        yield Path(folder)
