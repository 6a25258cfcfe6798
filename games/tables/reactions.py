"""Reactions. The last few seconds of them are kept, for pages that have no socket."""

import contextlib
import math
import time
from collections.abc import Iterator
from typing import Literal, get_args

from django.conf import settings
from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache

from games import signals
from games.rules.base import Millis, Seat
from games.storage import store
from games.tables.commands import Command, Rights
from games.tables.draft import Draft
from guards.rates import REACTIONS, SECONDS_WITHOUT_REDIS

Emoji = Literal["😂", "😱", "👏", "🤔", "😈", "💩"]
EMOJI = get_args(Emoji)
# A big screen that is playing sound says so in the same way, and only pages are told.
SOUNDING = "sounding"
SECONDS_KEPT = 5
MOST_KEPT = 20

Reaction = tuple[Millis, str, Seat | None]

# Apart from Django's own, where a flood of reactions would push out the counts of sign-ins.
in_this_process = LocMemCache("reactions", {})
redis_failed_at = -math.inf


@contextlib.contextmanager
def shelf() -> Iterator[BaseCache]:
    """Redis, where every worker sees them. While that is away, each process keeps its own."""
    global redis_failed_at
    if not settings.REDIS_URL or time.monotonic() < redis_failed_at + SECONDS_WITHOUT_REDIS:
        yield in_this_process
        return
    from redis import RedisError

    try:
        yield cache
    except RedisError:
        redis_failed_at = time.monotonic()


class React(Command):
    """Send an emoji."""

    rights = Rights.ANYONE
    route = "reactions"
    is_frequent, is_stored = True, False
    emoji: Emoji

    def run(self, draft: Draft) -> None:
        announce(draft, self.emoji)


class Sounding(Command):
    """A big screen says that it is playing the table's sounds."""

    rights = Rights.ANYONE
    route = None
    is_frequent, is_stored = True, False

    def run(self, draft: Draft) -> None:
        announce(draft, SOUNDING)


def announce(draft: Draft, emoji: str) -> None:
    code, seat = draft.table.code, draft.table.seat_of(draft.caller.id if draft.caller else None)
    REACTIONS.spend(f"{code}:{seat}")
    # A group of commands may be rolled back and run again.
    store.once_flushed(keep, code, emoji, seat, draft.now)
    store.once_flushed(signals.reacted.send, React, code=code, emoji=emoji, seat=seat)


def keep(code: str, emoji: str, seat: Seat | None, now: Millis) -> None:
    with shelf() as kept:
        recent = [*kept.get(f"reactions:{code}", []), (now, emoji, seat)]
        kept.set(f"reactions:{code}", recent[-MOST_KEPT:], SECONDS_KEPT)


def between(code: str, after: Millis, until: Millis) -> list[Reaction]:
    recent: list[Reaction] = []
    with shelf() as kept:
        recent = kept.get(f"reactions:{code}", [])
    return [reaction for reaction in recent if after < reaction[0] <= until]
