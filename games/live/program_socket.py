"""The JSON socket. It goes by a token and ignores cookies, so it needs no Origin."""

import asyncio
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.models import Token
from games import clock
from games.live.hub import Room
from games.live.socket import NOT_AUTHENTICATED, TableSocket
from games.models import Status
from games.rules.base import Millis, Seat
from games.screen.languages import accepted
from games.screen.patches import patch_between
from games.screen.replies import TableReply, described_to
from games.storage import database
from games.storage.snapshot import Person
from games.storage.sql import as_json
from games.tables.cards import NO_CARDS
from guards.refusals import Refusal

SECONDS_TO_AUTHENTICATE = 10


class ProgramSocket(TableSocket):
    wants_patches = False
    shown: TableReply | None = None

    async def connect(self) -> None:
        await self.accept()
        self.writer = asyncio.create_task(self.close_if_silent())

    async def close_if_silent(self) -> None:
        await asyncio.sleep(SECONDS_TO_AUTHENTICATE)
        await self.close(NOT_AUTHENTICATED)

    async def handle(self, message: dict[str, Any]) -> None:
        if self.read_only:
            raise Refusal("forbidden", _("This token is read-only."))
        if self.person:
            await self.run_command(message)
            return
        secret = message.get("token") if message.get("type") == "auth" else None
        token = await database.run_slow(Token.find, secret) if isinstance(secret, str) else None
        if token is None:
            raise Refusal("not_authenticated", _("The first message must give a valid token."))
        if self.writer:
            self.writer.cancel()
        header = dict(self.scope["headers"]).get(b"accept-language", b"")
        self.person = Person.of(token.player, *accepted(header.decode("latin-1")))
        self.credentials, self.read_only = frozenset([token.digest]), token.read_only
        self.wants_patches = message.get("patches") is True
        await self.enter()

    def is_listening(self, now: Millis) -> bool:
        """Its heartbeat is the protocol's own ping, which closes a socket that stops answering."""
        return not self.read_only

    async def table_message(self, room: Room) -> str:
        assert self.person
        table = room.table
        available = await room.available_cards(table) if table.status == Status.LOBBY else NO_CARDS
        common = room.common_reply(table, available)
        before = self.shown
        after = described_to(common, table, self.person.id, self.person.languages, available)
        after.now = clock.iso(clock.now())
        self.shown = after if self.wants_patches else None
        if before is None:
            return as_json({"type": "table", "table": after})
        return as_json({"type": "patch", "patch": patch_between(before, after)})

    def reaction_message(self, emoji: str, seat: Seat | None) -> str:
        return as_json({"type": "reaction", "emoji": emoji, "seat": seat})

    def refusal_message(self, refusal: Refusal) -> str:
        with translation.override(settings.LANGUAGE_CODE):
            return as_json({"type": "error", "code": refusal.code, "detail": refusal.detail})
