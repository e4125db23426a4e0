"""Brings a database, the installation's or a backup's, up to this version."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from engine.errors import InputError


def migrate(connection: BaseDatabaseWrapper, name: str) -> None:
    """Unlike Django's command, this refuses a database whose tables it does not know."""
    executor = MigrationExecutor(connection)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise InputError(f"{name} was made by a newer Compressweb. Upgrade to use it.")
    targets = executor.loader.graph.leaf_nodes()
    if executor.migration_plan(targets):
        executor.migrate(targets)
