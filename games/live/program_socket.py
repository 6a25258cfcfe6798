"""The JSON socket. It goes by a token and ignores cookies, so it needs no Origin."""

import asyncio
from functools import cached_property
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.languages import for_messages
from accounts.models import Token
from games import clock
from games.live.hub import Room
from games.live.socket import NOT_AUTHENTICATED, TableSocket
from games.rules.base import Millis, Seat
from games.screen.languages import accepted
from games.screen.patches import patch_between
from games.screen.replies import TableReply, described_to, invitation_to, with_play
from games.screen.sentences import Narrator, shared_narrator
from games.storage import database
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.storage.sql import as_json
from games.tables.cards import AvailableCards
from guards.refusals import Refusal

SECONDS_TO_AUTHENTICATE = 10


class ProgramSocket(TableSocket):
    wants_patches = False
    shown: TableReply | None = None
    narrator: Narrator | None = None

    def header(self, name: bytes) -> str:
        return str(dict(self.scope["headers"]).get(name, b""), "latin-1")

    @cached_property
    def languages(self) -> tuple[str, ...]:
        return accepted(self.header(b"accept-language"))

    @cached_property
    def invitation(self) -> str | None:
        assert self.room
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        return invitation_to(self.room.table.code, scheme, self.header(b"host"))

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
        self.person = Person.of(token.player, *self.languages)
        self.credentials, self.read_only = frozenset([token.digest]), token.read_only
        self.wants_patches = message.get("patches") is True
        if message.get("sentences") is True:
            code = self.scope["url_route"]["kwargs"]["code"]
            self.narrator = shared_narrator(code, for_messages(self.languages))
        await self.enter()

    def is_listening(self, now: Millis) -> bool:
        """Its heartbeat is the protocol's own ping, which closes a socket that stops answering."""
        return not self.read_only

    def table_message(self, room: Room, table: Snapshot, available: AvailableCards) -> str:
        assert self.person
        before, caller = self.shown, (self.person.id, self.person.languages)
        has_only_moved = bool(before and table.running and before.version >= room.settled_at)
        if before and has_only_moved:
            after = with_play(before, table, *caller, room.play(table))
        else:
            after = described_to(room.common_reply(table, available), table, *caller, available)
        after.now, after.invitation = clock.iso(clock.now()), self.invitation
        if self.narrator:
            after.events = self.narrator.told(table, after.events)
        self.shown = after
        if before is None or not self.wants_patches:
            return as_json({"type": "table", "table": after})
        return as_json({"type": "patch", "patch": patch_between(before, after, has_only_moved)})

    def reaction_message(self, emoji: str, seat: Seat | None) -> str:
        return as_json({"type": "reaction", "emoji": emoji, "seat": seat})

    def refusal_message(self, refusal: Refusal) -> str:
        with translation.override(for_messages(self.languages)):
            return as_json({"type": "error", "code": refusal.code, "detail": refusal.detail})
