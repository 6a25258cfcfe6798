"""What the pages' socket and the programs' socket have in common."""

import asyncio
import logging
from collections import deque
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext_lazy as _

from games import clock
from games.live import database
from games.live.hub import Room, hub
from games.refusals import Refusal
from games.rules.base import Millis, Seat
from games.tables import commands
from games.tables.act import act, visit
from games.tables.codes import tidy_code
from games.tables.snapshot import Person

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 4096
REACTIONS_QUEUED = 20
NO_SUCH_TABLE = 4404
SERVER_ERROR = 1011


class TableSocket(AsyncWebsocketConsumer):
    """A task of its own writes to each socket, so that a slow one holds up nobody."""

    person: Person | None = None
    room: Room | None = None
    writer: "asyncio.Task[None] | None" = None

    def __init__(self) -> None:
        super().__init__()
        self.outdated = False
        self.notes: deque[str] = deque(maxlen=REACTIONS_QUEUED)
        self.wake = asyncio.Event()

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:
            if self.room:
                hub.detach(self, self.room)
            if self.writer:
                self.writer.cancel()

    async def dispatch(self, message: Any) -> None:
        """As in Channels, without its trip to the shared database thread before each message."""
        await getattr(self, get_handler_name(message))(message)

    async def enter(self) -> None:
        code = tidy_code(self.scope["url_route"]["kwargs"]["code"])
        try:
            table = await database.run(visit, code, self.person, clock.now())
        except Refusal as refusal:
            await self.send(self.refusal_message(refusal))
            await self.close(NO_SUCH_TABLE if refusal.code == "not_found" else SERVER_ERROR)
            return
        self.room = hub.attach(self, table)
        self.writer = asyncio.create_task(self.write(self.room))
        self.refresh()

    def refresh(self) -> None:
        self.outdated = True
        self.wake.set()

    def show_reaction(self, emoji: str, seat: Seat | None) -> None:
        self.notes.append(self.reaction_message(emoji, seat))
        self.wake.set()

    async def write(self, room: Room) -> None:
        try:
            while await self.wake.wait():
                self.wake.clear()
                if self.outdated:
                    self.outdated = False
                    await self.send(await self.table_message(room))
                while self.notes:
                    await self.send(self.notes.popleft())
        except Exception:
            logger.exception("Could not show a table")
            await self.close(SERVER_ERROR)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.handle(parse(bytes_data or (text_data or "").encode()))
        except Refusal as refusal:
            await self.send(self.refusal_message(refusal))

    async def obey(self, message: dict[str, Any]) -> None:
        if self.room:
            command = commands.read(message)
            await database.run(act, self.room.table.code, self.person, command, clock.now())

    async def handle(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def is_listening(self, now: Millis) -> bool:
        raise NotImplementedError

    async def table_message(self, room: Room) -> str:
        raise NotImplementedError

    def reaction_message(self, emoji: str, seat: Seat | None) -> str:
        raise NotImplementedError

    def refusal_message(self, refusal: Refusal) -> str:
        raise NotImplementedError


def parse(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_MESSAGE_BYTES:
        message = _("A message can be at most %(limit)d bytes.")
        raise Refusal("too_large", message, limit=MAX_MESSAGE_BYTES)
    try:
        return msgspec.json.decode(raw, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal("invalid", _("A message must be a JSON object.")) from None
