"""Closing the sockets of a revoked token, an ended session or a deleted player."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import connection
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from games.live.hub import Room, hub
from games.live.socket import TableSocket
from games.storage import database, sql


def signed_in(rooms: Iterable[Room]) -> list[TableSocket]:
    return [socket for room in rooms for socket in room.sockets if socket.credentials]


def revoke(ended: Collection[str]) -> None:
    for socket in signed_in(hub.rooms.values()):
        if not socket.credentials.isdisjoint(ended):
            socket.revoke()


@receiver(signals.access_ended)
def revoke_at_once(credential: str, **signal: Any) -> None:
    hub.call(revoke, {credential})


def still_valid(credentials: set[str], players: set[int]) -> set[str]:
    """A session also rests on a password's hash, since a new password ends it."""
    # In plain SQL, because the ORM would hold up every table for milliseconds at each sweep.
    active = f"p.is_active AND p.id IN ({sql.listed(players)})"
    statement = f"""SELECT password FROM accounts_player AS p WHERE {active}
        UNION ALL SELECT digest FROM accounts_token JOIN accounts_player AS p ON p.id = player_id
            WHERE {active}
        UNION ALL SELECT session_key FROM django_session
            WHERE expire_date > %s AND session_key IN ({", ".join(["%s"] * len(credentials))})"""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return credentials.intersection(row[0] for row in sql.rows(statement, [now, *credentials]))


async def sweep(rooms: list[Room]) -> None:
    """For what another process ended."""
    if sockets := signed_in(rooms):
        held = {credential for socket in sockets for credential in socket.credentials}
        players = {socket.person.id for socket in sockets if socket.person}
        if ended := held - await database.read(still_valid, held, players):
            revoke(ended)
