"""Whatever anyone was told of is still there when the power comes back."""

import contextlib
from asyncio import to_thread
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import httpx
import pytest

from tests.faults.audit import query
from tests.faults.disk import Disk
from tests.faults.test_outages import killings, survive
from tests.games.programs import Program
from tests.server import Server, eventually
from tests.services import MissingProgramError


@pytest.fixture
def disk(new_data, tmp_path):
    try:
        return Disk(new_data, tmp_path)
    except MissingProgramError as error:
        pytest.skip(f"NO POWER CUT WAS SIMULATED: {error}")


@pytest.fixture
def server(disk):
    with Server(disk.folder, SAHRA_THROTTLE="off", **disk.environment) as running:
        yield running


def test_no_move_that_was_shown_is_lost(server, disk):
    async def cut_power(crowd):
        server.kill()
        disk.cut_power()
        await to_thread(server.start)

    survive(server, killings(cut_power))


def test_nothing_that_was_answered_over_http_is_lost(server, disk):
    codes, texts = set(), set()

    def keep_writing(name):
        with contextlib.suppress(httpx.TransportError):
            while True:
                host = Program(server, name).host("blitz")
                codes.add(host.code)
                host.do("write", text=(text := f"Written at {host.code}."), answer="bullshit")
                texts.add(text)

    with ThreadPoolExecutor() as threads:
        writers = [threads.submit(keep_writing, name) for name in ("Rami", "Lea", "Sam")]
        try:
            eventually(lambda: len(texts) > 5)
        finally:
            server.kill()
    for writer in writers:
        writer.result()
    disk.cut_power()
    stored = dict(query(server, "SELECT code, written FROM games_table WHERE host_id NOT NULL"))
    assert codes <= stored.keys()
    assert all(text in str(stored) for text in texts)


def test_a_backup_is_whole_once_it_is_reported(disk):
    Server(disk.folder, **disk.environment).manage("backup")
    disk.cut_power()
    with ZipFile(max(disk.folder.glob("backups/*.zip"), key=lambda f: f.stat().st_mtime)) as backup:
        assert (backup.testzip(), len(backup.namelist())) == (None, 2)


def test_the_simulated_cut_does_drop_what_was_not_flushed(disk):
    server = Server(disk.folder, **disk.environment)
    script = """
import os
from django.db import connection
for name, flushing in (("flushed", "FULL"), ("unflushed", "NORMAL")):
    connection.cursor().execute(f"PRAGMA synchronous={flushing}")
    connection.cursor().execute(f"CREATE TABLE {name} (number)")
os._exit(0)
"""
    server.manage("shell", "--no-imports", "-c", script)
    disk.cut_power()
    assert query(server, "SELECT name FROM sqlite_master WHERE name LIKE '%flushed'") == [
        ("flushed",)
    ]
