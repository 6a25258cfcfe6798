"""No fault costs a game. SAHRA_KILLS and SAHRA_SEED make a longer or another run."""

import asyncio
import contextlib
import os
from asyncio import to_thread

import httpx
import pytest

from tests.faults.audit import audit, connection_to, query
from tests.faults.crowd import BATTLE, VOTE, Crowd
from tests.server import Server
from tests.services import name_in

KILLS = int(os.environ.get("SAHRA_KILLS", "3"))
SEED = int(os.environ.get("SAHRA_SEED", "1"))
TABLES = 12
END_SESSIONS = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{}'"


@pytest.fixture
def alone(new_data):
    with Server(new_data, SAHRA_THROTTLE="off") as server:
        yield server


@pytest.fixture
def cluster(tmp_path, production):
    with Server(tmp_path, "--workers", "2", SAHRA_THROTTLE="off", **production) as server:
        yield server


def survive(server, *faults):
    crowd = Crowd([server], TABLES, SEED)

    async def evening():
        async with crowd.playing():
            for fault in faults:
                await fault(crowd)
                await crowd.makes_progress()

    asyncio.run(evening())
    print(audit(crowd, server))


def killings(kill):
    """In turn: during a Battle, during a vote, and at any moment."""

    async def fault(crowd):
        for number in range(KILLS):
            await asyncio.sleep(crowd.chance.uniform(0, 0.5))
            if phases := (BATTLE, VOTE, None)[number % 3]:
                await crowd.until(lambda: crowd.is_in(phases))
            await kill(crowd)
            await crowd.makes_progress()

    return fault


async def stampede(crowd):
    crowd.drop_every_connection()
    await asyncio.sleep(0.1)


def readiness(server):
    return httpx.get(f"{server.url}/readyz", trust_env=False, timeout=60)


def refused_writes(server, refusing):
    async def fault(crowd):
        with refusing():
            await crowd.until(lambda: crowd.refusals["unavailable"])
            await asyncio.sleep(1)  # For receipts of earlier moves that were still on their way.
            acknowledged = crowd.acknowledged.total()
            stored = query(server, "SELECT count(*) FROM games_move")
            told = crowd.refusals["unavailable"]
            assert (await to_thread(readiness, server)).json()["database"] == "failing"
            await crowd.until(lambda: crowd.refusals["unavailable"] > told + TABLES)
            assert crowd.acknowledged.total() == acknowledged
            assert query(server, "SELECT count(*) FROM games_move") == stored

    return fault


def test_the_only_process_is_killed(alone):
    async def kill(crowd):
        alone.kill()
        await to_thread(alone.start)

    survive(alone, killings(kill), stampede)


def test_sqlite_refuses_writes_for_a_while(alone):
    @contextlib.contextmanager
    def locked():
        with connection_to(alone) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    survive(alone, refused_writes(alone, locked))


def test_workers_are_killed(cluster):
    async def kill(crowd):
        log, ready = cluster.log, cluster.log.read_text().count("is ready.")
        crowd.chance.choice(cluster.workers()).kill()
        await crowd.until(lambda: log.read_text().count("is ready.") > ready)

    survive(cluster, killings(kill), stampede)


def test_redis_and_postgresql_restart_and_refuse_writes(cluster, postgres, redis):
    name = name_in(cluster.environment["DATABASE_URL"])

    async def restart_redis(crowd):
        redis.stop()
        try:
            await crowd.makes_progress()
            assert (await to_thread(readiness, cluster)).json()["redis"] == "failing"
        finally:
            await to_thread(redis.start)
        await crowd.until(lambda: all(redis.listeners(p.code) for p in crowd.players[::3]))

    async def restart_postgresql(crowd):
        postgres.stop()
        try:
            await crowd.until(lambda: crowd.refusals["unavailable"])
            assert (await to_thread(readiness, cluster)).status_code == 503
        finally:
            await to_thread(postgres.start)

    def allow_writes(allowed):
        postgres.run(f"ALTER DATABASE {name} SET default_transaction_read_only = {not allowed}")
        postgres.run(END_SESSIONS.format(name))

    @contextlib.contextmanager
    def read_only():
        allow_writes(False)
        yield
        allow_writes(True)

    survive(cluster, refused_writes(cluster, read_only), restart_redis, restart_postgresql)
