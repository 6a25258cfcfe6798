"""The server's time. Everything below the edges takes it as an argument."""

import time
from datetime import UTC, datetime, timedelta

from games.rules.base import Millis

EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> Millis:
    return time.time_ns() // 1_000_000


def as_datetime(millis: Millis) -> datetime:
    return EPOCH + timedelta(milliseconds=millis)


def iso(millis: Millis) -> str:
    return as_datetime(millis).isoformat(timespec="milliseconds").replace("+00:00", "Z")
