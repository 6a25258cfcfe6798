"""Closing the sockets of a revoked token, an ended session or a deleted player."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from accounts.models import Player, Token
from games.live.hub import Room, hub
from games.live.socket import TableSocket
from games.storage import database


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
    active = Player.objects.filter(pk__in=players, is_active=True)
    valid = set(active.values_list("password", flat=True))
    sessions = Session.objects.filter(pk__in=credentials - valid, expire_date__gt=timezone.now())
    valid.update(sessions.values_list("pk", flat=True))
    tokens = Token.objects.filter(digest__in=credentials - valid, player__is_active=True)
    return valid.union(tokens.values_list("digest", flat=True))


async def sweep(rooms: list[Room]) -> None:
    """For what another process ended."""
    if sockets := signed_in(rooms):
        held = {credential for socket in sockets for credential in socket.credentials}
        players = {socket.person.id for socket in sockets if socket.person}
        if ended := held - await database.read(still_valid, held, players):
            revoke(ended)
