"""PostgreSQL is copied by its own pg_dump and pg_restore."""

import os
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

FILE_NAME = "sahra.pgdump"


def run(program: str, *arguments: str) -> None:
    given = connection.get_connection_params()
    # The password goes by the environment, where other users of the machine cannot read it.
    environment = os.environ | ({"PGPASSWORD": given["password"]} if "password" in given else {})
    plain = {k: v for k, v in given.items() if isinstance(v, str | int) and k != "password"}
    command = [program, "--no-password", "--dbname", make_conninfo("", **plain), *arguments]
    try:
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    except FileNotFoundError:
        raise CommandError(f"{program} is not installed. It comes with PostgreSQL.") from None
    if done.returncode:
        raise CommandError(done.stderr.strip())


def dump(target: Path) -> None:
    run("pg_dump", "--format=custom", f"--file={target}")


def holds_data() -> bool:
    return bool(connection.introspection.table_names())


def check(backup: Path) -> None:
    if holds_data():
        raise CommandError("On PostgreSQL, restore into an empty database: this one has tables.")


def load(backup: Path) -> None:
    run("pg_restore", "--no-owner", "--no-privileges", "--single-transaction", str(backup))
