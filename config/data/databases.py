"""SQLite in the data folder, or the PostgreSQL that DATABASE_URL names."""

from pathlib import Path
from typing import Any
from weakref import WeakSet

import environ

from config.data.folder import DATABASE

SQLITE = "django.db.backends.sqlite3"
QUEUED_SQLITE = "config.data.queued_sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
LOCK_TIMEOUT = "3s"
# For every connection that may write to SQLite.
PRAGMAS = "; ".join(
    [
        # A commit returns, and can be read, only once it is flushed. On macOS that takes both.
        "PRAGMA synchronous=FULL",
        "PRAGMA fullfsync=ON",
        "PRAGMA secure_delete=ON",
        # An automatic checkpoint can lose rows: see games/storage/checkpoints.py.
        "PRAGMA wal_autocheckpoint=0",
        # In bytes. Or the log would stay as large as the largest import made it.
        f"PRAGMA journal_size_limit={64 * 1024 * 1024}",
    ]
)

# Django announces a connection each time that it takes one from the pool.
already_set_up: WeakSet[Any] = WeakSet()


def database_settings(env: environ.Env, folder: Path) -> dict[str, Any]:
    database: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / DATABASE}
    if url := env.str("DATABASE_URL", default=""):
        database = env.db_url_config(url) if url.startswith(("postgres", "sqlite")) else {}
    if database.get("ENGINE") == SQLITE:
        return database | {
            "ENGINE": QUEUED_SQLITE,
            "CONN_MAX_AGE": None,
            "OPTIONS": sqlite_options(),
        }
    if database.get("ENGINE") != POSTGRESQL:
        raise SystemExit("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    options = postgresql_options(env.int("SAHRA_POOL_SIZE", default=10))
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | database.get("OPTIONS", {})}


def sqlite_options() -> dict[str, Any]:
    return {
        "init_command": f"PRAGMA journal_mode=WAL; {PRAGMAS}",
        # Taking the write lock up front makes writers queue instead of failing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }


def postgresql_options(pool_size: int) -> dict[str, Any]:
    if pool_size < 2:
        raise SystemExit("SAHRA_POOL_SIZE must be at least 2: the sockets keep one connection.")
    return {
        "connect_timeout": 5,
        # Left alone, the pool backs off for minutes, and so outlasts the outage.
        "pool": {"min_size": 2, "max_size": pool_size, "timeout": 5, "reconnect_timeout": 3},
    }


def set_up_session(connection: Any, **signal: Any) -> None:
    """Limits waits for locks, and makes commits wait for the disk, where the server does neither.

    By a statement, since poolers such as PgBouncer refuse these as options of the connection.
    """
    if connection.vendor == "postgresql" and connection.connection not in already_set_up:
        connection.connection.execute(
            "SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES "
            "('lock_timeout', '0', %s), ('synchronous_commit', 'off', 'on')"
            ") AS ours (name, setting, wanted) USING (name, setting)",
            [LOCK_TIMEOUT],
        )
        already_set_up.add(connection.connection)
