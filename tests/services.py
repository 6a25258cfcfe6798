"""A throwaway PostgreSQL and Redis on loopback, started from the installed programs."""

import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from scripts.programs import find_pgbouncer, find_postgres
from tests.server import SECONDS_TO_START, free_port


class MissingProgramError(Exception):
    pass


def required(path, name):
    if path is None:
        raise MissingProgramError(f"install {name}")
    return path


class Service:
    user = None
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.command = self.find()
        self.folder = Path(tempfile.mkdtemp(prefix="sahra-service-"))
        self.set_up()
        self.start()
        return self

    def __exit__(self, *exception):
        if self.process:
            self.stop()
            shutil.rmtree(self.folder, ignore_errors=True)

    def set_up(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        give_up_at = time.monotonic() + SECONDS_TO_START
        while not self.is_up():
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < give_up_at, log.read_text()
            time.sleep(0.05)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    # An immediate shutdown: like a crash, it is followed by recovery from the log.
    stop_signal = signal.SIGQUIT
    numbers = itertools.count()

    def find(self):
        program = required(find_postgres("postgres"), "PostgreSQL")
        # With -F it never waits for the disk, which matters only if the whole machine stops.
        options = ["-F", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # A runaway query then fails its own test, and the others still run.
        return [program, *options, "--statement_timeout=2min"]

    def set_up(self):
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        options = "-U sahra --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync data"
        command = [find_postgres("initdb"), *options.split()]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def url(self, database="postgres"):
        return f"postgres://sahra:{self.password}@127.0.0.1:{self.port}/{database}"

    def run(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def is_up(self):
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, like=None):
        name = f"sahra_{next(self.numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {name_in(like) if like else 'template0'}")
        return self.url(name)


def name_in(url):
    return urlsplit(url).path.lstrip("/")


class Redis(Service):
    def find(self):
        program = required(shutil.which("redis-server"), "redis-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def is_up(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def messages_sent(self):
        with redis.Redis.from_url(self.url) as client:
            return client.info("commandstats").get("cmdstat_publish", {}).get("calls", 0)

    def listeners(self, code):
        with redis.Redis.from_url(self.url) as client:
            return client.pubsub_numsub(f"sahra__group__{code}")[0][1]


class PgBouncer(Service):
    """In front of a PostgreSQL, lending a connection for one transaction at a time."""

    user = Postgres.user

    def __init__(self, postgres):
        super().__init__()
        self.postgres = postgres

    def find(self):
        return [required(find_pgbouncer(), "PgBouncer"), "pgbouncer.ini"]

    def set_up(self):
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=sahra "
            f"password={self.postgres.password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\n"
        )
        self.folder.chmod(0o755)

    def before(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def is_up(self):
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", self.port)) == 0
