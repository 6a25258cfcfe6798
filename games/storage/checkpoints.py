"""Moving SQLite's log into its database file.

Before 3.51.3, 3.50.7 and 3.44.6, a checkpoint that runs while another connection writes can lose
committed rows: the "WAL-reset bug". So automatic checkpoints are off, and this is the only one,
apart from the one that SQLite makes under an exclusive lock as its last connection closes.
"""

import sqlite3
from contextlib import closing, suppress

from django.db import OperationalError, connection, transaction


def connect() -> closing[sqlite3.Connection]:
    """A second connection, since a checkpoint cannot run inside a transaction."""
    copier = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    copier.executescript(connection.settings_dict["OPTIONS"]["init_command"])
    return closing(copier)


def checkpoint() -> None:
    """Does nothing while a long write holds the lock."""
    if connection.vendor == "sqlite":
        # The modes that take the write lock themselves carry on without it when it is busy.
        with connect() as copier, suppress(OperationalError), transaction.atomic():
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
