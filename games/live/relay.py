"""News between processes, by the channel layer. Losing some only makes a table late."""

import asyncio
import contextlib
import logging
from collections import deque
from typing import Any

from games import signals
from games.live.catching_up import catch_up
from games.live.hub import hub
from games.rules.base import Seat
from games.storage.snapshot import Snapshot
from guards.refusals import Refusal

logger = logging.getLogger(__name__)

MOST_UNSENT = 10_000
SECONDS_BETWEEN_TRIES = 1


class Relay:
    """One channel for this process, which joins the group of each table that it has a room for.

    A new room says hello. Until it hears from another process, it announces no version.
    """

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        self.channel = ""
        self.unsent: deque[dict[str, Any]] = deque(maxlen=MOST_UNSENT)
        self.opened_or_closed: set[str] = set()
        self.shared: set[str] = set()  # The rooms whose table another process follows too.
        self.stale: dict[str, int | None] = {}  # Each with the version announced, if any.
        self.to_send, self.to_fetch = asyncio.Event(), asyncio.Event()
        self.is_down = False

    async def run(self) -> None:
        hub.on_own_change.append(self.on_change)
        signals.reacted.connect(self.on_reaction)
        hub.on_open_or_close.append(self.follow)
        while True:
            try:
                await self.stay_connected()
            except* Exception as failure:
                if not self.is_down:
                    logger.warning("Lost Redis, so tables may lag: %r", failure.exceptions[0])
                self.is_down = True
            with contextlib.suppress(Exception):
                await self.layer.flush()
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def stay_connected(self) -> None:
        self.channel = await self.layer.new_channel()
        if self.is_down:
            logger.warning("Redis is back.")
        self.is_down = False
        self.unsent.clear()
        for code in hub.rooms:
            self.follow(code)
        async with asyncio.TaskGroup() as tasks:
            for work in (self.send, self.receive, self.fetch):
                tasks.create_task(work())

    def on_change(self, table: Snapshot) -> None:
        if table.code in self.shared or table.code not in hub.rooms:
            self.post({"type": "version", "code": table.code, "version": table.version})

    def on_reaction(self, code: str, emoji: str, seat: Seat | None, **signal: Any) -> None:
        hub.call(self.post, {"type": "reaction", "code": code, "emoji": emoji, "seat": seat})

    def post(self, message: dict[str, Any]) -> None:
        self.unsent.append(message)
        self.to_send.set()

    def follow(self, code: str) -> None:
        self.opened_or_closed.add(code)
        self.to_send.set()

    def mark_stale(self, code: str, version: int | None = None) -> None:
        self.stale[code] = version
        self.to_fetch.set()

    async def send(self) -> None:
        while await self.to_send.wait():
            self.to_send.clear()
            while self.opened_or_closed:
                code = self.opened_or_closed.pop()
                if code in hub.rooms:
                    await self.layer.group_add(code, self.channel)
                    self.post({"type": "hello", "code": code})
                    self.mark_stale(code)  # It may have moved before we were listening.
                else:
                    self.shared.discard(code)
                    await self.layer.group_discard(code, self.channel)
            for _ in range(len(self.unsent)):
                message = self.unsent.popleft()
                await self.layer.group_send(message["code"], {**message, "from": self.channel})

    async def receive(self) -> None:
        while True:
            message = await self.layer.receive(self.channel)
            room = hub.rooms.get(message["code"])
            if room is None or message["from"] == self.channel:
                continue
            code, kind = message["code"], message["type"]
            if kind == "hello" or code not in self.shared:
                self.shared.add(code)
                self.on_change(room.table)  # The other process may have missed a move.
            if kind == "reaction":
                hub.react(code, message["emoji"], message["seat"])
            elif kind == "version" and message["version"] > room.table.version:
                self.mark_stale(code, message["version"])

    async def fetch(self) -> None:
        while await self.to_fetch.wait():
            self.to_fetch.clear()
            stale, self.stale = self.stale, {}
            with contextlib.suppress(Refusal):  # The regular sweep tries again.
                await catch_up(hub.rooms_among(stale), stale)
