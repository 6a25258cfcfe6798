"""PostgreSQL is copied by its own pg_dump and psql."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

# Plain SQL, because only a pg_restore as new as the pg_dump can read that program's own archives.
FILE_NAME = "sahra.sql"
# What earlier backups hold.
ARCHIVE_NAME = "sahra.pgdump"
FILE_NAMES = (FILE_NAME, ARCHIVE_NAME)


def database() -> list[str]:
    from psycopg.conninfo import make_conninfo

    given = connection.get_connection_params()
    plain = {k: v for k, v in given.items() if isinstance(v, str | int) and k != "password"}
    return ["--no-password", "--dbname", make_conninfo("", **plain)]


def run(program: str, *arguments: str) -> None:
    given = connection.get_connection_params()
    # The password goes by the environment, where other users of the machine cannot read it.
    environment = os.environ | ({"PGPASSWORD": given["password"]} if "password" in given else {})
    command = [program, *arguments]
    try:
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    except FileNotFoundError:
        raise CommandError(f"{program} is not installed. It comes with PostgreSQL.") from None
    if done.returncode:
        raise CommandError(done.stderr.strip())


def dump(target: Path) -> None:
    run("pg_dump", *database(), "--no-owner", "--no-privileges", f"--file={target}")


def holds_data() -> bool:
    return bool(connection.introspection.table_names())


def check(backup: Path) -> None:
    if holds_data():
        raise CommandError("On PostgreSQL, restore into an empty database: this one has tables.")


def load(backup: Path) -> None:
    script, suited = backup.with_name(FILE_NAME), backup.with_name("suited.sql")
    if backup.name == ARCHIVE_NAME:
        run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(backup))
    with script.open("rb") as reading, suited.open("wb") as writing:
        writing.writelines(suit_this_server(reading))
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=on"]
    run("psql", *database(), *options, f"--file={suited}")


def suit_this_server(script: Iterable[bytes]) -> Iterator[bytes]:
    """Leaves out of the opening lines what only a newer server or a newer psql would know."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    is_opening, closing = True, None
    for line in script:
        is_opening = is_opening and not line.startswith(b"CREATE ")
        if is_opening and line.startswith(b"\\restrict "):
            closing = line.replace(b"restrict", b"unrestrict", 1)
        elif is_opening and line.startswith(b"SET ") and line.split()[1] not in known:
            continue
        elif line != closing:
            yield line
