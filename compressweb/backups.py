"""A whole installation as one tar file: its rows in a SQLite database, and its files.

The database in a backup is migrated like any other, so a backup opens in every later version and
can be restored into either kind of database.
"""

import errno
import json
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from compressweb.accounts.models import User
from compressweb.accounts.ownership import Owned, owned_models
from compressweb.jobs import lifecycle
from compressweb.jobs.models import ACTIVE, Job, State
from engine import VERSION
from engine.errors import InputError

FORMAT_VERSION = 1
_COPY = "backup"  # the alias of the database in the backup
_BATCH = 5000
_NEWER = "This backup was made by a newer Compressweb. Upgrade to restore it."


def back_up(path: Path) -> None:
    """Nothing is locked meanwhile: rows come from one snapshot, and files as hard links."""
    if path.exists():
        raise InputError(f"{path} exists. Choose another name, or remove it first.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    with _staging() as staging, TemporaryDirectory(dir=path.parent) as beside:
        with _database(staging / "database.sqlite3"):
            while not _take_snapshot(staging):
                shutil.rmtree(staging / "files", ignore_errors=True)
        manifest = {"format": FORMAT_VERSION, "compressweb": VERSION}
        (staging / "manifest.json").write_text(json.dumps(manifest))
        with tarfile.open(Path(beside, "draft"), "w:gz", compresslevel=1) as archive:
            archive.add(staging, ".")
        Path(beside, "draft").replace(path)


def restore(path: Path, *, replace: bool = False) -> None:
    used = User.objects.count() > 1 or any(_things())
    if used and not replace:
        raise InputError(
            "This installation holds data. To lose it for the backup's, add --replace."
        )
    with _staging() as staging:
        _unpack(path, staging)
        with _database(staging / "database.sqlite3"), transaction.atomic():
            old = {thing.folder for thing in _things()}
            stale = {file for folder in old for file in _files_in(folder)}
            _empty(DEFAULT_DB_ALIAS)
            _copy_rows(_COPY, DEFAULT_DB_ALIAS)
            Session.objects.all().delete()  # the same user id may now be someone else's
            for file in _files_in(staging / "files"):
                target = settings.HOME / file.relative_to(staging)
                target.parent.mkdir(parents=True, exist_ok=True)
                file.replace(target)
                stale.discard(target)
            new = {thing.folder for thing in _things()}
            for job in Job.objects.filter(state__in=ACTIVE, parent=None):
                lifecycle.abandon(job, State.FAILED, "It was unfinished when the backup was made.")
    for file in stale:
        file.unlink(missing_ok=True)
    for folder in old - new:
        shutil.rmtree(folder, ignore_errors=True)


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
            with transaction.atomic(_COPY):
                _empty(_COPY)
                _copy_rows(DEFAULT_DB_ALIAS, _COPY)
        finally:
            cursor.execute("ROLLBACK")
    return all(type(thing)._base_manager.filter(pk=thing.pk).exists() for thing in lost)


def _copy_files(staging: Path) -> list[Owned]:
    """Gives the things that had no files, or lost them on the way."""
    lost = []
    for thing in _things():
        try:
            thing.copy_files(staging / thing.folder.relative_to(settings.HOME))
        except (FileNotFoundError, shutil.Error):
            if thing.folder.exists():
                raise
            lost.append(thing)
    return lost


def _unpack(path: Path, staging: Path) -> None:
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                _extract(archive, member, staging)
        version = json.loads((staging / "manifest.json").read_text())["format"]
        (staging / "database.sqlite3").stat()
    except (tarfile.TarError, EOFError, ValueError, KeyError, zlib.error, OSError) as error:
        if not path.is_file() or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise InputError(f"{path} is not a Compressweb backup, or is damaged.") from error
    if version > FORMAT_VERSION:
        raise InputError(_NEWER)


def _extract(archive: tarfile.TarFile, member: tarfile.TarInfo, staging: Path) -> None:
    """Contents alone, and only inside `staging`. Python before 3.11.4 has no filter for this."""
    target = (staging / member.name).resolve()
    if not target.is_relative_to(staging):
        raise tarfile.TarError(member.name)
    if not member.issym() and (source := archive.extractfile(member)):
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            shutil.copyfileobj(source, file)


@contextmanager
def _staging() -> Iterator[Path]:
    with TemporaryDirectory(dir=settings.HOME / "tmp") as folder:
        yield Path(folder)


@contextmanager
def _database(path: Path) -> Iterator[None]:
    """Open the SQLite file as the alias `_COPY`, migrated to this version."""
    options = {"init_command": "PRAGMA synchronous = OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[_COPY] = ConnectionHandler({"default": {}, _COPY: config})[_COPY]
    try:
        executor = MigrationExecutor(connections[_COPY])
        if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
            raise InputError(_NEWER)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield
    finally:
        connections[_COPY].close()
        del connections[_COPY]


def _stored_models() -> list[type[models.Model]]:
    return [model for model in apps.get_models() if model.__module__.startswith("compressweb.")]


def _empty(alias: str) -> None:
    with connections[alias].cursor() as cursor:
        for model in _stored_models():  # foreign keys are checked when the transaction commits
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')


def _copy_rows(source: str, target: str) -> None:
    for model in _stored_models():
        rows = model._base_manager.using(source).order_by("pk")
        for start in range(0, rows.count(), _BATCH):
            for row in rows[start : start + _BATCH]:
                row.save_base(raw=True, force_insert=True, using=target)  # raw keeps its dates
    with connections[target].cursor() as cursor:
        for sql in connections[target].ops.sequence_reset_sql(no_style(), _stored_models()):
            cursor.execute(sql)
