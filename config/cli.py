"""The `sahra` command: `serve`, or any of Django's management commands."""

import gc
import io
import os
import sys

from config.data.damage import RESTORING
from config.server.garbage import NEW_OBJECTS_PER_COLLECTION

OUR_APPS = ("accounts", "decks", "games")
INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)  # Importing makes many objects, and no garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Output on Windows may be in a code page that lacks a name's or a path's letters.
            stream.reconfigure(errors="backslashreplace")
    try:
        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def run() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name == "serve":
        from config.server.serve import serve

        serve(sys.argv[2:])
        return

    if name in ("", "help", "-h", "--help"):
        print("Run the server with `serve`. See `serve --help` for its options.")

    if name == "restore":
        os.environ[RESTORING] = "on"

    import django
    from django.core.management import execute_from_command_line, get_commands

    django.setup()
    from config.data.upgrade import explaining_failures, migrate_if_needed, one_at_a_time

    with explaining_failures():
        if name == "createsuperuser" or get_commands().get(name) in OUR_APPS:
            with one_at_a_time():
                migrate_if_needed()
        execute_from_command_line(sys.argv)
