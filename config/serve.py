"""`sahra serve`: set up whatever is missing, then run Daphne."""

import argparse
import io
import os
import sys

import segno

from config.network import lan_address, require_free_port

# Far above the limit on a message, so that a modest excess gets a refusal and not a hang-up.
MAX_FRAME_BYTES = 256 * 1024


def port_number(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) < 2**16:
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(typed)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="sahra serve", description="Run a Sahra server.")
    parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
    parser.add_argument("--data", metavar="DIR", help="the folder for the database and secret key")
    parser.add_argument("--lan", action="store_true", help="let phones on this network connect")
    return parser.parse_args(arguments)


def serve(arguments: list[str]) -> None:
    options = parse(arguments)
    interface = "0.0.0.0" if options.lan else "127.0.0.1"
    require_free_port(interface, options.port)
    if options.data:
        os.environ["SAHRA_DATA"] = options.data
    if options.lan:
        # A machine can have many names and addresses on a home network.
        os.environ.setdefault("SAHRA_HOSTS", "*")
        if address := lan_address():
            os.environ.setdefault("SAHRA_PUBLIC_URL", f"http://{address}:{options.port}")

    # Daphne must install its event loop before anything else imports Twisted.
    from daphne.server import Server

    from config.asgi import application

    welcome = prepare(options)
    Server(
        application,
        endpoints=[f"tcp:port={options.port}:interface={interface}:backlog=1024"],
        ready_callable=lambda: print(welcome, flush=True),
        ping_interval=10,
        ping_timeout=15,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    ).run()


def prepare(options: argparse.Namespace) -> str:
    """Migrate and load the starter cards. Returns what to tell the host."""
    from django.conf import settings
    from django.db import OperationalError, connection

    from accounts.first_admin import setup_path
    from config.upgrade import migrate_if_needed
    from decks.starter import load_starter_cards

    try:
        migrate_if_needed()
        load_starter_cards()
        first_admin = setup_path()
    except OperationalError as error:
        sys.exit(f"Cannot use the database: {str(error).splitlines()[0]}")
    connection.close()

    here = f"http://localhost:{options.port}"
    lines = [f"\nSahra is ready at {here}/"]
    if settings.PUBLIC_URL:
        lines += [f"Phones can join at {settings.PUBLIC_URL}/", qr_code(settings.PUBLIC_URL)]
    elif options.lan:
        lines.append("This machine seems to be on no network, so phones cannot reach it.")
    else:
        lines.append("Only this machine can reach it. Add --lan to let phones join.")
    if first_admin:
        link = (settings.PUBLIC_URL or here) + first_admin
        lines.append(f"To edit cards, create the administrator with this one-time link:\n  {link}")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
