"""Closing the sockets of a revoked token, an ended session or a deleted player."""

from collections.abc import Collection
from typing import Any

from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from accounts.models import Player, Token
from games.live import database
from games.live.hub import Viewer, hub


def signed_in() -> list[Viewer]:
    return [viewer for room in hub.rooms.values() for viewer in room.viewers if viewer.credentials]


def revoke(ended: Collection[str]) -> None:
    for viewer in signed_in():
        if not viewer.credentials.isdisjoint(ended):
            viewer.revoke()


@receiver(signals.access_ended)
def revoke_at_once(credential: str, **signal: Any) -> None:
    hub.call(revoke, {credential})


def still_valid(credentials: set[str], players: set[int]) -> set[str]:
    """A session also rests on a password's hash, since a new password ends it."""
    tokens = Token.objects.filter(digest__in=credentials, player__is_active=True)
    sessions = Session.objects.filter(pk__in=credentials, expire_date__gt=timezone.now())
    hashes = Player.objects.filter(pk__in=players, is_active=True).values_list("password")
    found = tokens.values_list("digest").union(sessions.values_list("pk"), hashes)
    return {credential for (credential,) in found}


async def sweep() -> None:
    """For what another process ended, in one query."""
    if viewers := signed_in():
        held = {credential for viewer in viewers for credential in viewer.credentials}
        players = {viewer.person.id for viewer in viewers if viewer.person}
        revoke(held - await database.run(still_valid, held, players))
