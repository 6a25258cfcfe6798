"""The servers under test. Each run gets a fresh one, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Literal

import psutil

from benchmarks.live.players import BoardgameTable, SahraTable, Table
from tests.faults.disk import slow_disk
from tests.server import ROOT, Server, eventually, free_port
from tests.services import Postgres, Redis

BOARDGAME = ROOT / "benchmarks" / "boardgame"
MOST_ON_POSTGRESQL = 250
# Each table's code, with the session and the token of each seat.
Seating = list[tuple[str, list[dict[str, str]]]]


@dataclass
class Contender:
    port: int
    seating: Seating
    table_type: type[Table]
    pid: int
    service_pids: list[int] = field(default_factory=list)
    # New guests arrive over HTTP during the run, and have to wait their turn at the disk.
    takes_guests: bool = False


class FlushingPostgres(Postgres):
    def find(self) -> list[str]:
        return [word for word in super().find() if word != "-F"]


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def seated_tables(server: Any, count: int) -> Seating:
    command = [sys.executable, "-m", "benchmarks.live.seed", str(count)]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=server.environment))


class Launcher(ExitStack):
    """Seeds each kind of database once, and starts servers on copies of it."""

    def __init__(self, most_tables: int) -> None:
        super().__init__()
        self.most_tables = most_tables
        self.scratch = Path(self.enter_context(TemporaryDirectory(prefix="sahra-bench-")))
        self.seatings: dict[str, Seating] = {}

    def seating(self, url: str) -> Seating:
        if url not in self.seatings:
            server = Server(self.scratch / "seeded", DATABASE_URL=url, SAHRA_THROTTLE="off")
            count = min(self.most_tables, MOST_ON_POSTGRESQL) if url else self.most_tables
            self.seatings[url] = seated_tables(server, count)
            server.manage("load_starter_cards")
        return self.seatings[url]

    @cached_property
    def postgres(self) -> Any:
        return self.enter_context(FlushingPostgres())

    @cached_property
    def redis(self) -> Any:
        return self.enter_context(Redis())

    @cached_property
    def seeded_url(self) -> str:
        return self.postgres.new_database()

    @contextmanager
    def sahra(
        self, server: str, workers: int = 0, clients: type[Table] = SahraTable, flush_ms: int = 0
    ) -> Iterator[Contender]:
        """On SQLite, or with a number of workers on PostgreSQL and Redis."""
        environment, pids = {"SAHRA_THROTTLE": "off"}, []
        seating = self.seating(self.seeded_url if workers else "")
        if workers:
            url = self.postgres.new_database(self.seeded_url)
            environment |= {"DATABASE_URL": url, "REDIS_URL": self.redis.url}
            pids = [self.postgres.process.pid, self.redis.process.pid]
        if flush_ms:
            environment |= slow_disk(self.scratch, flush_ms)
        data = mkdtemp(dir=self.scratch)
        shutil.copytree(self.scratch / "seeded", data, dirs_exist_ok=True)
        options = ("--server", server, "--workers", str(workers or 1))
        with Server(data, *options, **environment) as running:
            eventually(lambda: running.log.read_text().count("Worker") >= workers * (workers > 1))
            pid = running.process.pid
            yield Contender(running.port, seating, clients, pid, pids, bool(flush_ms))
        shutil.rmtree(data)

    @contextmanager
    def boardgame(self, store: Literal["memory", "files", "postgresql"]) -> Iterator[Contender]:
        if not shutil.which("npm"):
            sys.exit("The comparison needs Node.js and npm. Install them, or use --only.")
        if not (BOARDGAME / "node_modules" / "bgio-postgres").exists():
            subprocess.run(["npm", "install", "--no-package-lock"], cwd=BOARDGAME, check=True)
        place, pids = mkdtemp(dir=self.scratch) if store == "files" else "", []
        if store == "postgresql":
            place, pids = self.postgres.new_database(), [self.postgres.process.pid]
        port, environment = free_port(), os.environ | {"NODE_ENV": "production"}
        command = ["node", "server.js", str(port), place]
        with subprocess.Popen(command, cwd=BOARDGAME, env=environment) as node:
            try:
                eventually(lambda: is_listening(port))
                names: Seating = [(str(n), []) for n in range(self.most_tables)]
                yield Contender(port, names, BoardgameTable, node.pid, pids)
            finally:
                node.kill()
