"""A room that hears of a change from the database, and not from the process that made it."""

import asyncio
from copy import copy
from unittest.mock import AsyncMock

import pytest

from games.live import catching_up
from games.live.hub import Room, hub
from games.live.page_socket import PageSocket
from games.live.relay import Relay
from games.screen.languages import Screen
from games.screen.painter import paint_afresh
from games.storage.snapshot import HEAD_START
from games.tables import clubs, lobby, play
from games.tables.door import Pass
from tests.accounts.people import registered
from tests.games.party import Party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("has_moved", "is_announced"), [(True, False), (True, True), (False, False)]
)
def test_a_room_greets_again_only_after_a_move_that_nobody_announced(
    has_moved, is_announced, monkeypatch
):
    party, relay = Party("ohshit").start(), Relay(AsyncMock())
    room = Room(party.table)
    latest = party.do(party.host, play.Skip()) if has_moved else party.table
    monkeypatch.setattr(catching_up.database, "run", AsyncMock(return_value={party.code: latest}))
    monkeypatch.setattr(hub, "rooms", {party.code: room})
    monkeypatch.setattr(hub, "on_open_or_close", [relay.follow])

    async def catch_up():
        sending = asyncio.create_task(relay.send())
        await catching_up.catch_up([room], {party.code: latest.version} if is_announced else None)
        await asyncio.sleep(0)
        sending.cancel()

    asyncio.run(catch_up())
    sent = [call.args[1]["type"] for call in relay.layer.group_send.await_args_list]
    assert (room.table, sent) == (latest, ["hello"] * (has_moved and not is_announced))


def test_the_log_goes_back_with_a_restored_backup():
    party, screen = Party("ohshit").start(), Screen("en", ("en",))
    restored = copy(party.do(party.host, play.Skip()))
    room = Room(party.do(party.host, play.Skip()))
    lost = room.painter(screen).paint(room.table, None)["log"]
    restored.version += 2 * HEAD_START

    async def restore():
        room.advance(restored)

    asyncio.run(restore())
    log = room.painter(screen).paint(room.table, None)["log"]
    assert log == paint_afresh(restored, None, screen)["log"] != lost


def test_only_a_removed_member_s_page_is_asked_for_again_and_never_after_a_move():
    party = Party("ohshit", players=[registered(name) for name in ("Rami", "Lea", "Sam")])
    party.do(party.host, clubs.NameClub(name="Fridays"))
    party.start().play_to_the_end().do(party.host, lobby.Next())
    room = Room(party.do(party.host, lobby.Settings(locked=True)))
    rami, lea, tv = sockets = [PageSocket() for _ in range(3)]
    rami.door_pass, lea.door_pass = (Pass(p.id, has_watched=True) for p in party.people[:2])
    tv.door_pass = Pass(None, has_watched=True, was_a_spectator=True)
    room.sockets.update(sockets)

    def in_doubt_after(table):
        async def advance():
            room.advance(table)

        lea.is_in_doubt = False
        asyncio.run(advance())
        return [socket for socket in sockets if socket.is_in_doubt]

    assert in_doubt_after(party.do(party.host, clubs.RemoveMember(party.people[1].id))) == [lea]
    assert in_doubt_after(party.start().table) == [lea]
    assert in_doubt_after(party.move(*party.offered()[0])) == []
