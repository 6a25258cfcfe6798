"""Work that no request asks for. Every process sweeps, and the version lets only one succeed."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import Context

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from games import clock
from games.live import open_sockets, revocation
from games.live.catching_up import catch_up
from games.live.clock_changes import ClockWatch
from games.live.hub import Room, hub
from games.live.relay import Relay
from games.live.timers import SECONDS_BETWEEN_SWEEPS, Timers, attempt
from games.models import Status
from games.records import counting, rebuilding
from games.rules.base import Millis
from games.storage import checkpoints, database
from games.tables import cards, pacing, presence, tidying
from guards.refusals import Refusal

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 3
ROOMS_AT_ONCE = 25
CHECKPOINT_SECONDS = 10
COUNTING_SECONDS = 30
SECONDS_BEFORE_TIDYING = 10 * 60
SECONDS_AFTER_TIDYING = 50 * 60


def lapsed_tables(now: Millis) -> set[str]:
    return set(presence.expired(now).values_list("table__code", flat=True))


async def renew_leases(rooms: list[Room]) -> None:
    now, seats, missed = clock.now(), [], []
    for room in rooms:
        here = {s.person.id: s.person for s in room.sockets if s.person and s.is_listening(now)}
        for sitter in room.table.seats:
            if sitter.holder_id in here and not sitter.left:
                seats.append(sitter.id)
                if not sitter.connected:
                    missed.append((room.table.code, here[sitter.holder_id]))
    await database.run(presence.renew, seats, now)
    for code, person in missed:
        await attempt(code, person, presence.Arrive())


async def note_links(rooms: list[Room]) -> None:
    for room in (room for room in rooms if room.table.rules.minds_slow_links):
        slowest_last = sorted(room.sockets, key=lambda socket: socket.round_trip)
        for player, round_trip in {
            s.person.id: s.round_trip for s in slowest_last if s.person
        }.items():
            if pacing.is_news(room.table, link := pacing.NoteLink(player, round_trip)):
                await attempt(room.table.code, None, link)


async def follow_private_packs(rooms: list[Room]) -> None:
    for room in rooms:
        known = room.known_cards[1] if room.known_cards else cards.NO_CARDS
        is_offered = room.table.status == Status.LOBBY and any(pack.private for pack in known.packs)
        if is_offered and await database.read(cards.private_cards_have_changed, room.table, known):
            room.known_cards = None
            room.refresh(room.sockets)


async def check_rooms() -> None:
    """Visits every room once a heartbeat, a few at a time, so that no move waits long."""
    codes = list(hub.rooms)
    groups = [codes[n : n + ROOMS_AT_ONCE] for n in range(0, len(codes), ROOMS_AT_ONCE)]
    due = time.monotonic()
    for group in groups or [[]]:
        for sweep in (catch_up, renew_leases, note_links, follow_private_packs, revocation.sweep):
            await ignoring_refusals(sweep(hub.rooms_among(group)))
        due += HEARTBEAT_SECONDS / (len(groups) or 1)
        await asyncio.sleep(due - time.monotonic())
    for code in await database.run(lapsed_tables, clock.now()):
        await attempt(code, None, presence.Lapse())


async def renew_sockets() -> None:
    numbers = [socket.number for room in hub.rooms.values() for socket in room.sockets]
    await database.run(open_sockets.renew, numbers, clock.now())


async def count_matches() -> None:
    """Those that a crash or a fault left uncounted."""
    await database.run_slow(counting.count_waiting)


async def tidy() -> None:
    """On a thread of its own, because it can take long."""
    await asyncio.sleep(SECONDS_BEFORE_TIDYING)
    for work in (open_sockets.delete_expired, tidying.clean_up):
        await database_sync_to_async(work, thread_sensitive=False)(clock.now())
    # In case an upgrade was killed between its migrations and its rebuild.
    await database_sync_to_async(rebuilding.rebuild_if_outdated, thread_sensitive=False)()


async def checkpoint() -> None:
    await database_sync_to_async(checkpoints.checkpoint, thread_sensitive=False)()


async def ignoring_refusals(work: Awaitable[None]) -> None:
    """A refusal means that the database is down or the table gone. The next sweep tries again."""
    with contextlib.suppress(Refusal):
        await work


async def repeat(sweep: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await ignoring_refusals(sweep())
        except Exception:
            logger.exception("A sweep failed")
            await asyncio.sleep(HEARTBEAT_SECONDS)
        await asyncio.sleep(seconds)


running: list[asyncio.Task[None]] = []


def start() -> None:
    """Daphne has no start-up hook, so every connection calls this, and only the first counts."""
    if hub.loop is not None:
        return
    hub.loop = database.server_loop = asyncio.get_running_loop()
    timers = Timers()
    hub.on_own_change.append(timers.schedule)
    sweeps = [
        (timers.sweep, SECONDS_BETWEEN_SWEEPS),
        (ClockWatch().sweep, 1),
        (count_matches, COUNTING_SECONDS),
        (check_rooms, 0),
        (renew_sockets, open_sockets.RENEW_SECONDS),
        (tidy, SECONDS_AFTER_TIDYING),
        (checkpoint, CHECKPOINT_SECONDS),
    ]
    for sweep, seconds in sweeps:
        # An empty context, so that nothing of the first request lives on in them.
        running.append(hub.loop.create_task(repeat(sweep, seconds), context=Context()))
    if layer := get_channel_layer():
        running.append(hub.loop.create_task(Relay(layer).run(), context=Context()))
