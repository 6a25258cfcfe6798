"""The server's time. Everything below the edges takes it as an argument."""

import time
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from django.utils import timezone

from games.rules.base import Millis

EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> Millis:
    return time.time_ns() // 1_000_000


def as_datetime(millis: Millis) -> datetime:
    return EPOCH + timedelta(milliseconds=millis)


@lru_cache(maxsize=64)  # A table's programs are all told the same times.
def iso(millis: Millis) -> str:
    return as_datetime(millis).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def local_date() -> date:
    """Today, in the time zone of whoever asked for this page."""
    return timezone.localdate(as_datetime(now()))
