"""Closing the sockets of a revoked token, an ended session or a deleted player."""

from collections.abc import Collection, Iterable
from typing import Any

from django.dispatch import receiver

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


async def sweep(rooms: list[Room]) -> None:
    """For what another process ended."""
    if sockets := signed_in(rooms):
        held = {credential for socket in sockets for credential in socket.credentials}
        players = {socket.person.id for socket in sockets if socket.person}
        if ended := held - await database.read(sql.still_valid, held, players):
            revoke(ended)
