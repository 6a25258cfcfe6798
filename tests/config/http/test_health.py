"""/readyz fails when real requests would, and never hangs."""

import re
import resource
import subprocess
import sys

import httpx
import pytest
import redis as redis_client

from tests.faults.audit import connection_to, query
from tests.games.programs import at_a_table
from tests.server import ROOT, Server, eventually


def readiness(server):
    reply = httpx.get(f"{server.url}/readyz", trust_env=False, timeout=60)
    assert reply.status_code == (503 if "failing" in reply.text else 200)
    return reply.json()


def recovers(server):
    eventually(lambda: "failing" not in readiness(server).values())


def test_a_load_balancer_may_ask_by_a_bare_address(client, settings, monkeypatch):
    settings.PUBLIC_URL, settings.SECURE_SSL_REDIRECT = "https://sahra.example", True
    settings.SECURE_REDIRECT_EXEMPT, settings.ALLOWED_HOSTS = [""], ["sahra.example"]
    monkeypatch.setattr("config.http.health.database_works", lambda: True)
    paths, host = ("/healthz", "/readyz", "/"), {"Host": "10.0.0.7:8000"}
    assert [client.get(path, headers=host).status_code for path in paths] == [200, 200, 400]


def test_a_disk_that_takes_no_writes_is_noticed(own_server):
    recovers(own_server)
    pid, size = own_server.process.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (2048, before[1]))  # Room for the log's lines, and for no page.
    assert readiness(own_server) == {"database": "failing"}
    resource.prlimit(pid, size, before)
    recovers(own_server)


def test_a_schema_that_does_not_match_is_noticed(own_server):
    for harm, cure in [
        (
            "ALTER TABLE games_move RENAME COLUMN events TO gone",
            "ALTER TABLE games_move RENAME COLUMN gone TO events",
        ),
        (
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', 'x', date())",
            "DELETE FROM django_migrations WHERE name = 'x'",
        ),
    ]:
        query(own_server, harm)
        assert readiness(own_server) == {"database": "failing"}
        query(own_server, cure)
        recovers(own_server)


@pytest.fixture
def public(tmp_path, production):
    with Server(tmp_path, **production) as server:
        yield server


@pytest.mark.parametrize("mode", ["ACCESS EXCLUSIVE", "SHARE"])
def test_a_locked_postgresql_table_gets_a_503_and_no_endless_wait(public, mode):
    rami, _lea = at_a_table(public, "ohshit")
    table = rami.table
    move = {"prompt": table["prompt"], "move": table["moves"][0]}
    with connection_to(public) as holder, holder.transaction():
        holder.execute(f"LOCK TABLE games_move IN {mode} MODE")
        assert readiness(public)["database"] == "failing"
        assert rami.http.post(f"tables/{rami.code}/moves/", json=move).status_code == 503
    recovers(public)
    rami.do("moves", **move)


def test_a_full_redis_fails_readiness_but_not_the_containers_check(public, redis):
    check = re.search(r'"-c", "(.*)"\]', (ROOT / "deploy/Dockerfile").read_text())[1]
    with redis_client.Redis.from_url(redis.url) as client:
        client.config_set("maxmemory", 1)
        try:
            eventually(lambda: readiness(public) == {"database": "ok", "redis": "failing"})
            command = [sys.executable, "-c", check.replace("8000", str(public.port))]
            subprocess.run(command, env={"no_proxy": "*"}, check=True)
        finally:
            client.config_set("maxmemory", 0)
    recovers(public)
