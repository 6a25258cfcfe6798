"""SQLite copies a database whole, in either direction, while it is in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.data import damage
from config.data.databases import PRAGMAS
from games.storage.snapshot import HEAD_START

FILE_NAME = "sahra.sqlite3"
FILE_NAMES = (FILE_NAME,)


def live_path() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    database = sqlite3.connect(path, timeout=30, isolation_level=None)
    with closing(database):
        database.executescript(PRAGMAS)  # A server may be writing.
        yield database


@contextmanager
def copying() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy the database: {error}.") from None


def dump(target: Path) -> None:
    if (applied := migrations_in(live_path())) is None:
        raise CommandError(damage.damaged(settings.DATA_DIR))
    if not applied:
        raise CommandError(f"There is no database at {live_path()}.")
    with copying(), opened(live_path()) as live:
        # A copy page by page would take along whatever deleted text is still in the file.
        live.execute("VACUUM INTO ?", [str(target)])


def migrations_in(path: Path) -> set[tuple[str, str]] | None:
    """None if the file is damaged, and nothing if it is new."""
    if not damage.size_of(path):  # Opening it would make a file.
        return set()
    try:
        with opened(path) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return None
            if not database.execute("PRAGMA table_info(django_migrations)").fetchall():
                return set()
            return set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot read {path}: {error}.") from None
    except sqlite3.DatabaseError:
        return None


def is_sound() -> bool:
    return migrations_in(live_path()) is not None


def holds_data() -> bool:
    return bool(migrations_in(live_path()))


def check(backup: Path) -> None:
    applied = migrations_in(backup)
    if not applied:
        raise CommandError("The database in that backup is damaged.")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError("That backup comes from a newer release of Sahra.")


def load(backup: Path) -> None:
    live = migrations_in(live_path())
    if live is None or not damage.size_of(live_path()):
        for part in live_path().parent.glob(f"{live_path().name}*"):
            part.rename(part.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}-{part.name}"))
    elif live:
        count_on(backup)
    with copying(), opened(backup) as reading, opened(live_path()) as writing:
        reading.backup(writing)


def count_on(backup: Path) -> None:
    """Counters never go back, so a running server notices the restore, and no id is used twice."""
    with opened(live_path()) as live, opened(backup) as restored:
        for counter in ("version", "prompt", "seq"):
            [highest] = live.execute(f"SELECT max({counter}) FROM games_table").fetchone()
            lead = (highest or 0) + HEAD_START
            restored.execute(f"UPDATE games_table SET {counter} = {counter} + ?", [lead])
        # Nor may the server take what it counted in a pack to be of the restored one.
        [highest] = live.execute("SELECT max(revision) FROM decks_pack").fetchone()
        restored.execute("UPDATE decks_pack SET revision = revision + ?", [(highest or 0) + 1])
        for table, last_id in live.execute("SELECT name, seq FROM sqlite_sequence"):
            raised = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
            if not restored.execute(raised, [last_id, table]).rowcount:
                restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])
