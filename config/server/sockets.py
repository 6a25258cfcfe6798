"""What both servers do for a socket: compressing it, writing to it, and timing its pings."""

import time
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

# Daphne's deflate. A window of 16 KB holds a turn of each of four players, which is how far apart
# the repeats are, so a quick level finds them. With half the window, it would send 45% more.
WINDOW_BITS = 14
DEFLATE_LEVEL = 3
MEMORY_LEVEL = 4


def may_compress(path: str, query: str) -> bool:
    """Only a page's socket. Apple's stack can break on it, and a page knows to ask for `plain`."""
    return path.startswith("/ws/tables/") and "plain" not in parse_qs(query, keep_blank_values=True)


class Link:
    """The application finds `facts` in its scope, as `link`.

    `round_trip` is in milliseconds. `write_at_once` sends a text message, given as bytes, without
    the task that ASGI's `send` needs. It is there only while the socket is open and keeping up.
    """

    def __init__(self) -> None:
        self.facts: dict[str, Any] = {}
        self.pinged_at: float | None = None

    def offer(self, write: Callable[[bytes], None] | None) -> None:
        self.facts["write_at_once"] = write

    def note_ping(self) -> None:
        self.pinged_at = time.monotonic()

    def note_pong(self) -> None:
        if self.pinged_at is not None:
            self.facts["round_trip"] = (time.monotonic() - self.pinged_at) * 1000
        self.pinged_at = None
