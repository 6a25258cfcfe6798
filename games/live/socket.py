"""What the pages' socket and the programs' socket have in common."""

import asyncio
import contextlib
import logging
import secrets
from collections import deque
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games import clock
from games.live import open_sockets
from games.live.hub import Room, hub
from games.models import Status
from games.rules.base import Millis, Seat
from games.storage import database
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import commands, door, play, presence, reactions, starting
from games.tables.act import act_live, enter, note_page
from games.tables.cards import NO_CARDS, AvailableCards
from games.tables.codes import tidy_code
from guards import guesses, rates
from guards.refusals import Refusal

logger = logging.getLogger(__name__)

REACTIONS_QUEUED = 20
# A client that talks on through this many refusals is hung up on.
MOST_THROTTLED = 300
# Daphne can close only with 1000, or 3000 to 4999. From 4400 up, a page reloads.
NOT_AUTHENTICATED = 4401
LOCKED = 4403
NO_SUCH_TABLE = 4404
TRY_AGAIN = 4013


class TableSocket(AsyncWebsocketConsumer):
    """The room writes a move's news straight to a socket that can take it at once.

    Whatever may have to wait is left to the socket's own task, so a slow one holds up nobody.
    """

    is_page = False
    # A read-only token watches, and does not count as being at the table.
    read_only = False
    person: Person | None = None
    # What let this socket in. It is closed once any of these is gone.
    credentials: frozenset[str] = frozenset()
    door_pass = door.Pass(None)
    # While this is set, the socket is shown nothing until the door has been asked again.
    is_in_doubt = False
    room: Room | None = None
    writer: "asyncio.Task[None] | None" = None
    number = 0  # Its row among the open sockets.
    is_closed = False
    # Set once it must close. From then on it is shown nothing, and is not listened to.
    closing_code: int | None = None

    def __init__(self) -> None:
        super().__init__()
        self.outdated = False
        self.reactions: deque[str] = deque(maxlen=REACTIONS_QUEUED)
        self.wake = asyncio.Event()  # Set for as long as its task has anything left to do.
        self.key = secrets.token_hex(8)  # What its messages are counted under.
        self.throttled_in_a_row = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """As in Channels, without a channel of its own, or a task and a thread hop per message."""
        self.scope, self.base_send = scope, send
        self.link = scope.get("link", {})  # See config/server/sockets.py.
        self.network = rates.network_of((scope.get("client") or [""])[0])
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            if self.room:
                hub.detach(self, self.room)
            if self.writer:
                self.writer.cancel()
        if self.number:
            with contextlib.suppress(Refusal):  # Its lease will run out.
                await database.run_slow(open_sockets.unregister, self.number)

    async def websocket_connect(self, message: Any) -> None:
        try:
            await self.connect()
        except Refusal as refusal:
            await self.refuse_and_close(refusal)

    async def accept(self, *arguments: Any, **options: Any) -> None:
        await super().accept(*arguments, **options)
        await database.run_slow(rates.NEW_SOCKETS.spend, self.network)

    async def send(self, text_data: str | None = None, *rest: Any, **options: Any) -> None:  # type: ignore[override]
        await self.transmit({"type": "websocket.send", "text": text_data})

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        await self.transmit({"type": "websocket.close", "code": code or 1000})
        self.is_closed = True

    async def transmit(self, message: Any) -> None:
        try:
            if not self.is_closed:
                await self.base_send(message)
        except (OSError, RuntimeError):  # How each server says that the client has gone.
            self.is_closed = True

    async def refuse_and_close(self, refusal: Refusal) -> None:
        await self.send(self.refusal_message(refusal))
        await self.close(
            {"not_found": NO_SUCH_TABLE, "forbidden": LOCKED}.get(refusal.code, TRY_AGAIN)
        )

    async def enter(self) -> None:
        try:
            table = await database.run_slow(self.admit, clock.now())
        except Refusal as refusal:
            await self.refuse_and_close(refusal)
            return
        self.room = hub.attach(self, table)
        if self.room.table.version > table.version:
            self.check_welcome(self.room.table)
        self.writer = asyncio.create_task(self.write(self.room))
        self.refresh()

    def admit(self, now: Millis) -> Snapshot:
        code = tidy_code(self.scope["url_route"]["kwargs"]["code"])
        player_id = self.person.id if self.person else None
        guesses.admit(
            self.network,
            lambda: presence.is_seated(code, player_id),
            lambda: open_sockets.is_open_from(self.network, code, now),
        )
        self.door_pass = self.pass_for(code)
        try:
            table = enter(code, None if self.read_only else self.person, now, self.door_pass)
        except Refusal as refusal:
            if refusal.code == "not_found":
                guesses.note_miss(self.network)
            raise
        if self.is_page:
            table = note_page(table, now)
        else:
            door.note_onlooker(table, player_id)
        self.number = open_sockets.register(table, player_id, self.network, self.is_page, now)
        return table

    def pass_for(self, code: str) -> door.Pass:
        return door.Pass(self.person.id if self.person else None)

    @property
    def round_trip(self) -> Millis:
        """As the server's latest ping found it."""
        return int(self.link.get("round_trip", 0))

    def close_soon(self, code: int = NO_SUCH_TABLE) -> None:
        self.closing_code = code
        self.wake.set()

    def revoke(self) -> None:
        self.close_soon(NOT_AUTHENTICATED)

    def check_welcome(self, table: Snapshot) -> None:
        if not door.is_plainly_welcome(table, self.door_pass):
            self.is_in_doubt = True
            self.wake.set()

    def reconnect(self) -> None:
        self.close_soon(TRY_AGAIN)

    def refresh(self) -> None:
        self.outdated = True
        self.wake.set()

    def show_table(self, room: Room) -> None:
        write = self.link.get("write_at_once")
        # A lobby may have to wait for its cards to be read.
        if not write or self.wake.is_set() or room.table.status == Status.LOBBY:
            self.refresh()
            return
        try:
            write(self.table_message(room, room.table, NO_CARDS).encode())
        except Exception:
            logger.exception("Could not show a table")
            self.reconnect()

    def show_reaction(self, emoji: str, seat: Seat | None) -> None:
        if self.is_page or emoji != reactions.SOUNDING:
            self.reactions.append(self.reaction_message(emoji, seat))
            self.wake.set()

    async def write(self, room: Room) -> None:
        try:
            while await self.wake.wait() and not self.closing_code:
                if self.is_in_doubt:
                    self.is_in_doubt = False
                    await database.read(door.require_entry, room.table, self.door_pass)
                    continue
                if self.outdated:
                    self.outdated, table = False, room.table
                    available = (
                        await room.available_cards(table) if self.shows_cards(table) else NO_CARDS
                    )
                    await self.send(self.table_message(room, table, available))
                while self.reactions and not self.is_in_doubt:
                    await self.send(self.reactions.popleft())
                if not (self.outdated or self.is_in_doubt or self.closing_code):
                    self.wake.clear()
            await self.close(self.closing_code)
        except Refusal as refusal:
            await self.refuse_and_close(refusal)
        except Exception:
            logger.exception("Could not show a table")
            await self.close(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed or self.closing_code:
            return
        try:
            await self.count_and_handle(bytes_data or (text_data or "").encode())
            self.throttled_in_a_row = 0
        except Refusal as refusal:
            await self.send(self.refusal_message(refusal))
            self.throttled_in_a_row += refusal.code == "throttled"
            if self.throttled_in_a_row > MOST_THROTTLED:
                await self.close(TRY_AGAIN)

    async def count_and_handle(self, raw: bytes) -> None:
        """A move that is stored has a rate of its own."""
        try:
            message = commands.parse(raw)
            if message.get("type") == "move":
                rates.MOVES.spend(str(self.person.id) if self.person else self.network)
                await self.handle(message)
                return
        except Refusal:
            rates.MESSAGES.spend(self.key)
            raise
        rates.MESSAGES.spend(self.key)
        await self.handle(message)

    async def run_command(self, message: dict[str, Any]) -> None:
        if self.room:
            command = commands.read_message(message)
            code, version = self.room.table.code, self.room.table.version
            if isinstance(command, starting.Start) and self.room.table.rules.needs:
                await database.read(starting.read_ahead, code)
            work = (act_live, code, self.person, command, clock.now())
            is_slow = not isinstance(command, play.Move)
            table = await database.run(*work, table=code, is_slow=is_slow)
            if command.is_stored and table.version == version:
                await self.say_nothing_changed()

    async def say_nothing_changed(self) -> None:
        """Programs are sent only changes and refusals."""

    async def handle(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def is_listening(self, now: Millis) -> bool:
        raise NotImplementedError

    def shows_cards(self, table: Snapshot) -> bool:
        """Whether its lobby needs to know what the packs hold."""
        return True

    def table_message(self, room: Room, table: Snapshot, available: AvailableCards) -> str:
        raise NotImplementedError

    def reaction_message(self, emoji: str, seat: Seat | None) -> str:
        raise NotImplementedError

    def refusal_message(self, refusal: Refusal) -> str:
        raise NotImplementedError
