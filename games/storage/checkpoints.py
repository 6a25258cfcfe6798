"""Moving SQLite's log into its database file.

Before 3.51.3, 3.50.7 and 3.44.6, a checkpoint can lose committed rows if a writer starts the log
afresh while it runs: the "WAL-reset bug". So automatic checkpoints are off, and these are the only
ones, apart from the one that SQLite makes under an exclusive lock as its last connection closes.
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
    if connection.vendor != "sqlite":
        return
    with connect() as copier:
        # Most of the log is copied beside the writers. While a reader is in the log, none can start
        # it afresh, and while a reader is outside it, nothing is copied.
        with connect() as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
        # The rest is copied under the write lock, or left for next time if a long write holds that.
        # The modes that take the lock themselves carry on without it when it is busy.
        with suppress(OperationalError), transaction.atomic():
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
