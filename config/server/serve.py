"""`sahra serve`: set up whatever is missing, then run the server."""

import argparse
import os
import sys
import threading

from config.server import lan, running, workers
from config.server.network import ADDRESS_FORM, require_free_port, site_address
from config.server.welcome import announce_new_networks, welcome

MAX_WORKERS = 64


def port_number(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) < 2**16:
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(typed)


def worker_count(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) <= MAX_WORKERS:
        raise argparse.ArgumentTypeError(f"must be a number from 1 to {MAX_WORKERS}")
    return int(typed)


def public_url(typed: str) -> str:
    try:
        return site_address(typed)
    except ValueError:
        raise argparse.ArgumentTypeError(ADDRESS_FORM) from None


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="sahra serve", description="Run a Sahra server.")
    parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
    parser.add_argument("--data", metavar="DIR", help="the folder for the database and secret key")
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let phones on this network connect; by default at the Wi-Fi or Ethernet address",
    )
    parser.add_argument(
        "--public-url",
        type=public_url,
        metavar="URL",
        help="the address of a tunnel or proxy that runs on this machine",
    )
    parser.add_argument("--bind", metavar="ADDRESS", help="listen here, as in a container")
    parser.add_argument(
        "--workers",
        type=worker_count,
        default=1,
        metavar="N",
        help="processes to run; more than one needs DATABASE_URL and REDIS_URL",
    )
    parser.add_argument(
        "--server",
        choices=running.NAMES,
        default=(usual := running.usual()),
        help=f"default: {usual}",
    )
    return parser.parse_args(arguments)


def configure(options: argparse.Namespace) -> None:
    """Through the environment, which the settings read and the workers inherit."""
    if options.data:
        os.environ["SAHRA_DATA"] = options.data
    if options.lan is not None:
        if options.lan and not lan.named(options.lan, known := lan.addresses()):
            listed = ", ".join(f"{each.ip} ({each.interface})" for each in known) or "none"
            sys.exit(f"This machine has no address or interface {options.lan}. It has: {listed}.")
        os.environ.update(SAHRA_LAN_PORT=str(options.port), SAHRA_LAN_ADDRESS=options.lan)
    if options.public_url:
        os.environ.update(SAHRA_PUBLIC_URL=options.public_url, SAHRA_TUNNEL="on")


def serve(arguments: list[str]) -> None:
    options = parse(arguments)
    interface = options.bind or ("127.0.0.1" if options.lan is None else "0.0.0.0")
    require_free_port(interface, options.port)
    configure(options)

    import django

    django.setup()
    leave_out_unused_driver()
    from config.data.backups.schedule import back_up_daily

    require_services(options.workers)
    greeting = prepare(options)
    require_free_port(interface, options.port)  # Another start may have taken it meanwhile.
    if options.lan is not None:
        threading.Thread(target=announce_new_networks, daemon=True).start()
    threading.Thread(target=back_up_daily, daemon=True).start()
    if options.workers > 1:
        workers.supervise(options.workers, options.server, (interface, options.port), greeting)
    else:
        running.run(options.server, (interface, options.port), greeting)


def leave_out_unused_driver() -> None:
    """The REST framework imports PostgreSQL's driver if it can, which takes 8 MB."""
    from django.db import connection

    if connection.vendor == "sqlite":
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]


def require_services(processes: int) -> None:
    from django.conf import settings
    from django.db import connection

    from config.http.health import redis_problem

    needs = {
        "PostgreSQL (set DATABASE_URL)": connection.vendor == "postgresql",
        "Redis (set REDIS_URL)": settings.REDIS_URL,
        "Linux or macOS": os.name == "posix",
    }
    if processes > 1 and (missing := [name for name, met in needs.items() if not met]):
        sys.exit(f"--workers {processes} needs {' and '.join(missing)}.")
    if problem := redis_problem():
        sys.exit(f"Cannot use the Redis at REDIS_URL: {problem}")
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        sys.exit(
            "An https SAHRA_PUBLIC_URL needs a proxy: give its address in SAHRA_PROXIES, "
            "or use --public-url if it runs on this machine."
        )


def prepare(options: argparse.Namespace) -> str:
    """Migrate and load the starter cards. Returns what to tell the host."""
    from django.db import connection

    from accounts.first_admin import setup_path
    from config.data.upgrade import (
        explaining_failures,
        migrate_if_needed,
        one_at_a_time,
        require_sound_database,
    )
    from decks.starter import load_starter_cards

    with explaining_failures(), one_at_a_time():
        require_sound_database()
        migrate_if_needed()
        load_starter_cards()
        first_admin = setup_path()
    connection.close()
    return welcome(options.port, first_admin, is_bound=bool(options.bind))
