"""Bringing the database up to this release."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from config import backups

UPGRADE_LOCK = int.from_bytes(b"sahra")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Machines that start together take turns to prepare a PostgreSQL database."""
    if connection.vendor != "postgresql":
        yield
        return
    # Outside the pool, which would report a wrong password as a time-out.
    with (
        connection.wrap_database_errors,
        connection.Database.connect(**connection.get_connection_params()) as lock,  # type: ignore[attr-defined]
    ):
        lock.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        yield


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Preparing the database…", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False)


def back_up_first(plan: list[Any], **signal: Any) -> None:
    if not plan or not settings.BACKUP_BEFORE_MIGRATING:
        return
    if MigrationRecorder(connection).applied_migrations():
        try:
            path = backups.back_up(backups.new_path("before-migration"))
        except CommandError as error:
            sys.exit(
                f"Nothing was migrated, because the backup failed: {error}\n"
                "If you have a backup of your own, set SAHRA_BACKUP_BEFORE_MIGRATING=off."
            )
        print(f"Backed up to {path}", file=sys.stderr)
