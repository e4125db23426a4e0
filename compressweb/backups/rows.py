"""Copies every row from one database to another, of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path

from django.apps import apps
from django.db import connections, models
from django.db.utils import ConnectionHandler

from compressweb.schema import migrate

COPY = "backup"  # the alias of the database in a backup
_BATCH = 500
# PostgreSQL's sequences take no notice of rows that come with their own keys. No rollback undoes
# `setval`, so it must never go back, as Django's `sequence_reset_sql` would have it.
_ADVANCE_SEQUENCE = """SELECT setval(name, greatest(nextval(name), (SELECT max(id) FROM "{table}")))
    FROM pg_get_serial_sequence('{table}', 'id') AS name"""


@contextmanager
def opened_copy(path: Path) -> Iterator[None]:
    """Open the SQLite file as the alias `COPY`, migrated to this version."""
    options = {"init_command": "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[COPY] = ConnectionHandler({"default": {}, COPY: config})[COPY]
    try:
        migrate(connections[COPY], "This backup")
        yield
    finally:
        connections[COPY].close()
        del connections[COPY]


def replace_rows(source: str, target: str) -> None:
    """Call this in a transaction on `target`, so that foreign keys are checked only at its end."""
    stored = [model for model in apps.get_models() if model.__module__.startswith("compressweb.")]
    with connections[target].cursor() as cursor:
        for model in stored:
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
            _copy_table(model, source, target)
            if cursor.db.vendor == "postgresql" and isinstance(model._meta.pk, models.AutoField):
                cursor.execute(_ADVANCE_SEQUENCE.format(table=model._meta.db_table))


def _copy_table(model: type[models.Model], source: str, target: str) -> None:
    """Not by `bulk_create`, which would stamp each row with the present time."""
    fields, database = model._meta.concrete_fields, connections[target]
    columns, blanks = ",".join(f'"{f.column}"' for f in fields), ",".join(["%s"] * len(fields))
    insert = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})'
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in model._base_manager.using(source).order_by("pk").values_list().iterator(_BATCH)
    )
    with database.cursor() as cursor:
        for batch in batched(rows, _BATCH, strict=False):
            cursor.executemany(insert, batch)
