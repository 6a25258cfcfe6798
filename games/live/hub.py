"""One room per live table in this process. Sockets attach to it, and it tells them of changes."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from django.dispatch import receiver

from games import signals
from games.models import Status
from games.rules.base import Seat
from games.screen import crowd
from games.screen.languages import Screen
from games.screen.painter import Painter
from games.screen.replies import Play, TableReply, common_reply
from games.storage import database
from games.storage.snapshot import HEAD_START, Snapshot
from games.tables.cards import NO_CARDS, AvailableCards, available_cards, what_decides_the_cards
from games.tables.reactions import SOUNDING

MOST_PAINTERS = 32
# Between two counts of a crowd's doings, and at least this long for each socket that follows them.
SECONDS_BETWEEN_COUNTS = 0.25
SECONDS_FOR_EACH_FOLLOWER = 0.02
SOCKETS_AT_ONCE = 12
MOST_ROOMLESS = 200


if TYPE_CHECKING:
    from games.live.socket import TableSocket


class Room:
    def __init__(self, table: Snapshot) -> None:
        self.table = table
        self.sockets: set[TableSocket] = set()
        self.outdated: dict[TableSocket, None] = {}  # In the order that they are written to.
        # Since this version, nothing but moves have changed the table.
        self.settled_at = table.version
        self.painters: dict[Screen, Painter] = {}
        self.known_cards: tuple[object, AvailableCards] | None = None
        self.known_reply: tuple[Snapshot, AvailableCards, TableReply] | None = None
        self.known_play: Play | None = None
        self.count_is_due, self.next_count_at = False, 0.0

    def advance(self, table: Snapshot) -> None:
        if table.version >= self.table.version + HEAD_START:
            # A backup was restored, in which a socket's player id may be somebody else's.
            self.painters.clear()
            for socket in self.sockets:
                socket.reconnect()
        if table.version > self.table.version:
            if not table.has_only_moved_since(self.table):
                self.settled_at = table.version
                for socket in self.sockets if table.locked else ():
                    socket.check_welcome(table)
            concerned, self.table = crowd.concerned(self.table, table), table
            if concerned is None:
                self.refresh(self.sockets)
            else:
                self.refresh(s for s in self.sockets if s.person and s.person.id in concerned)
            if concerned is not None and not self.count_is_due:
                self.count_is_due, loop = True, asyncio.get_running_loop()
                loop.call_at(max(loop.time(), self.next_count_at), self.show_count)

    def refresh(self, sockets: Iterable["TableSocket"]) -> None:
        """Not at once, so that changes that were committed together make one message."""
        if not self.outdated:
            asyncio.get_running_loop().call_soon(self.write)
        self.outdated |= dict.fromkeys(sockets)

    def write(self) -> None:
        """A few sockets at each turn of the event loop, so that other tables get in between."""
        for socket in list(islice(self.outdated, SOCKETS_AT_ONCE)):
            del self.outdated[socket]
            socket.show_table(self)
        if self.outdated:
            asyncio.get_running_loop().call_soon(self.write)

    def show_count(self) -> None:
        followers = self.followers()
        wait = max(SECONDS_BETWEEN_COUNTS, SECONDS_FOR_EACH_FOLLOWER * len(followers))
        self.count_is_due, self.next_count_at = False, asyncio.get_running_loop().time() + wait
        self.refresh(followers)

    def followers(self, also: int | None = None) -> list["TableSocket"]:
        """All the sockets but a crowd's phones. Programs are sent the whole table."""
        if not self.table.is_crowded:
            return list(self.sockets)
        guests = self.table.roster.by_holder.keys() - {self.table.host_id, also}
        return [s for s in self.sockets if not (s.is_page and s.person and s.person.id in guests)]

    def painter(self, screen: Screen) -> Painter:
        if screen not in self.painters:
            if len(self.painters) >= MOST_PAINTERS:
                self.painters.clear()
            self.painters[screen] = Painter(*screen)
        return self.painters[screen]

    def common_reply(self, table: Snapshot, available: AvailableCards) -> TableReply:
        """Worked out once for all the programs here."""
        known = self.known_reply
        if known is None or known[0] is not table or known[1] is not available:
            known = self.known_reply = (table, available, common_reply(table, available))
        return known[2]

    def play(self, table: Snapshot) -> Play:
        if self.known_play is None or self.known_play.version != table.version:
            self.known_play = Play.at(table)
        return self.known_play

    async def available_cards(self, table: Snapshot) -> AvailableCards:
        if table.status != Status.LOBBY:
            return NO_CARDS
        choice = what_decides_the_cards(table)
        if self.known_cards is None or self.known_cards[0] != choice:
            # A game with no packs needs no query.
            cards = await database.read(available_cards, table) if table.rules.needs else NO_CARDS
            self.known_cards = (choice, cards)
        return self.known_cards[1]


class Hub:
    """Used on the event loop only. Other threads go through `call`."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        # Held so that they stay in the cache, for pages that poll and programs on HTTP.
        self.roomless: deque[Snapshot] = deque(maxlen=MOST_ROOMLESS)
        self.loop: asyncio.AbstractEventLoop | None = None
        self.on_own_change: list[Callable[[Snapshot], None]] = []
        self.on_open_or_close: list[Callable[[str], None]] = []

    def attach(self, socket: "TableSocket", table: Snapshot) -> Room:
        if table.code not in self.rooms:
            self.rooms[table.code] = Room(table)
            self.announce_room(table.code)
        room = self.rooms[table.code]
        room.advance(table)
        room.sockets.add(socket)
        room.known_cards = None  # Reloading the page picks up newly published packs.
        return room

    def detach(self, socket: "TableSocket", room: Room) -> None:
        room.sockets.discard(socket)
        room.outdated.pop(socket, None)
        if not room.sockets:
            self.rooms.pop(room.table.code, None)
            self.announce_room(room.table.code)

    def rooms_among(self, codes: Iterable[str]) -> list[Room]:
        return [self.rooms[code] for code in codes if code in self.rooms]

    def announce_room(self, code: str) -> None:
        """Tells the other processes whether this one has a room for the table."""
        for listener in self.on_open_or_close:
            listener(code)

    def close(self, code: str) -> None:
        if room := self.rooms.get(code):
            for socket in room.sockets:
                socket.close_soon()

    def publish(self, table: Snapshot) -> None:
        if room := self.rooms.get(table.code):
            room.advance(table)

    def publish_own(self, table: Snapshot) -> None:
        """A change that this process stored."""
        self.publish(table)
        if table.code not in self.rooms:
            self.roomless.append(table)
        for listener in self.on_own_change:
            listener(table)

    def react(self, code: str, emoji: str, seat: Seat | None) -> None:
        if room := self.rooms.get(code):
            sender = dict(enumerate(room.table.seats)).get(-1 if seat is None else seat)
            followers = room.followers(also=sender.holder_id if sender else None)
            for socket in room.sockets if emoji == SOUNDING else followers:
                socket.show_reaction(emoji, seat)

    def call(self, method: Callable[..., None], *arguments: Any) -> None:
        if self.loop and not self.loop.is_closed():
            database.tell(self.loop, partial(method, *arguments))


hub = Hub()


@receiver(signals.table_changed)
def publish_change(table: Snapshot, **signal: Any) -> None:
    hub.call(hub.publish_own, table)


@receiver(signals.reacted)
def publish_reaction(code: str, emoji: str, seat: Seat | None, **signal: Any) -> None:
    hub.call(hub.react, code, emoji, seat)
