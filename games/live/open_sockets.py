"""Every worker lists its open sockets in the database, for the limits and for the staff page."""

import os
import platform
import secrets

from django.db.models import QuerySet

from games.live.models import Socket
from games.rules.base import Millis
from games.storage import sql
from games.storage.snapshot import Snapshot
from guards import quotas
from guards.quotas import SOCKET_LEASE
from guards.refusals import Refusal

RENEW_SECONDS = 10


def current(now: Millis) -> QuerySet[Socket]:
    return Socket.objects.filter(seen_at__gt=now - SOCKET_LEASE)


def is_open_from(network: str, code: str, now: Millis) -> bool:
    return current(now).filter(code=code, network=network).exists()


def register(table: Snapshot, player: int | None, network: str, is_page: bool, now: Millis) -> int:
    """Listed first and counted after, so that two workers cannot both take the last place."""
    socket = Socket.objects.create(
        id=secrets.randbits(63),  # Random, so that it is nobody else's after a backup is restored.
        code=table.code,
        player=player,
        network=network,
        is_page=is_page,
        worker=f"{platform.node()[:80]}:{os.getpid()}",
        seen_at=now,
    )
    others = Socket.objects.exclude(pk=socket.pk)
    try:
        if player:
            quotas.PLAYER_SOCKETS.require_room(others.filter(player=player), "seen_at", now)
        quotas.ADDRESS_SOCKETS.require_room(others.filter(network=network), "seen_at", now)
        known = {s.holder_id for s in table.seats} | {a.person.id for a in table.arrivals}
        if player is None or player not in known:
            watching = others.filter(code=table.code).exclude(player__in=known - {None})
            quotas.SPECTATORS.require_room(watching, "seen_at", now)
    except Refusal:
        unregister(socket.pk)
        raise
    return socket.pk


def unregister(number: int) -> None:
    Socket.objects.filter(pk=number).delete()


def renew(numbers: list[int], now: Millis) -> None:
    sql.renew_leases(Socket, numbers, now)


def delete_expired(now: Millis) -> None:
    # Not as soon as a lease runs out: its worker may only have lost the database for a while.
    Socket.objects.filter(seen_at__lt=now - 100 * SOCKET_LEASE).delete()
