"""Running the application in this process, on Daphne or on Uvicorn."""

import contextlib
import sys
from importlib import import_module

from config.server import garbage

NAMES = ("daphne", "uvicorn")
# An address and a port, or the descriptor of a socket that is already listening.
Listener = tuple[str, int] | int

BACKLOG = 2048
# Far above the limit on a message, so that a modest excess gets a refusal and not a hang-up.
MAX_FRAME_BYTES = 256 * 1024
# A client that has stopped reading misses its ping, and is dropped.
PING_SECONDS = 10
PONG_SECONDS = 15
OPEN_FILES = 65_536
# A move waits this long for a busy thread after each query, and Python's 5 ms add up.
SECONDS_BETWEEN_THREADS = 0.001


def usual() -> str:
    """On Windows, Daphne's event loop can watch only 512 sockets, and Uvicorn's has no limit."""
    return "uvicorn" if sys.platform == "win32" else "daphne"


def run(name: str, listener: Listener, welcome: str) -> None:
    allow_many_sockets()
    # Daphne must install its event loop before anything else imports Twisted.
    server = import_module(f"config.server.{name}")

    from config.asgi import application
    from config.server.warming import warm_up

    def ready() -> None:
        warm_up()
        garbage.search_seldom()
        sys.setswitchinterval(SECONDS_BETWEEN_THREADS)
        print(welcome, flush=True)

    server.run(application, listener, ready)


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would stop at 250 tables."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
