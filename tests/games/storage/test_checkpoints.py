"""No checkpoint can lose a row, whichever SQLite this Python has."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from config.data.backups.sqlite import opened
from config.data.databases import QUEUED_SQLITE, sqlite_options
from games.storage import checkpoints


@pytest.fixture
def ours(tmp_path, monkeypatch, django_db_blocker):
    """Django's connection to a file of its own, even when the other tests are on PostgreSQL."""
    file = {"ENGINE": QUEUED_SQLITE, "NAME": tmp_path / "live.sqlite3"}
    connections = ConnectionHandler(
        {"default": file | {"OPTIONS": sqlite_options() | {"timeout": 0}}}
    )
    monkeypatch.setattr(checkpoints, "connection", connections["default"])
    monkeypatch.setattr("django.db.transaction.connections", connections)
    with django_db_blocker.unblock(), closing(connections["default"]) as connection:
        connection.cursor().execute("CREATE TABLE moves AS SELECT 1 AS number")
        yield connection


@pytest.fixture
def writer(ours):
    """Another process's connection."""
    with closing(
        sqlite3.connect(ours.settings_dict["NAME"], timeout=0, isolation_level=None)
    ) as other:
        yield other


def tables_without_the_log(folder):
    copy = shutil.copy(folder / "live.sqlite3", folder / "copy.sqlite3")
    with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as alone:
        return alone.execute("SELECT name FROM sqlite_master").fetchall()


def starts_of_the_log(folder):
    """SQLite counts them in the log's header."""
    return (folder / "live.sqlite3-wal").read_bytes()[12:16]


def test_a_writer_beside_a_checkpoint_cannot_start_the_log_afresh(writer, tmp_path, monkeypatch):
    connect, outcomes, before = checkpoints.connect, [], starts_of_the_log(tmp_path)

    def write_during_a_checkpoint(statement):
        if "wal_checkpoint" in statement:
            try:
                writer.execute("PRAGMA wal_checkpoint(PASSIVE)")  # So that a fresh start is due.
                writer.execute("INSERT INTO moves VALUES (2)")
                outcomes.append(starts_of_the_log(tmp_path))
            except sqlite3.OperationalError as error:
                outcomes.append(str(error))

    def traced():
        opening = connect()
        opening.thing.set_trace_callback(write_during_a_checkpoint)
        return opening

    monkeypatch.setattr(checkpoints, "connect", traced)
    checkpoints.checkpoint()
    assert outcomes == [before, "database is locked"]
    assert tables_without_the_log(tmp_path) == [("moves",)]
    writer.execute("INSERT INTO moves VALUES (2)")
    assert starts_of_the_log(tmp_path) != before


def test_a_checkpoint_does_not_fail_while_somebody_writes(writer, tmp_path):
    writer.execute("BEGIN IMMEDIATE")
    checkpoints.checkpoint()
    assert tables_without_the_log(tmp_path) == [("moves",)]


@pytest.mark.parametrize(
    ("pragma", "value"), [("wal_autocheckpoint", 0), ("synchronous", 2), ("fullfsync", 1)]
)
def test_every_connection_flushes_in_full_and_makes_no_checkpoint_by_itself(ours, pragma, value):
    with opened(ours.settings_dict["NAME"]) as restoring, checkpoints.connect() as copier:
        for each in (ours.connection, restoring, copier):
            assert each.execute(f"PRAGMA {pragma}").fetchone() == (value,)
