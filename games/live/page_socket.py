"""The HTML socket behind a table's page."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import QueryDict
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from games import clock
from games.live.hub import Room
from games.live.socket import TableSocket
from games.rules.base import Millis, Seat
from games.screen import cookies
from games.screen.languages import Screen
from games.screen.markers import pulse_marker, sync_marker
from games.screen.painter import shows_cards
from games.screen.regions import Regions, news
from games.screen.templates import macros
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables.cards import AvailableCards
from games.tables.door import Pass
from guards.refusals import Refusal

# Long enough for two rounds of renewing leases to notice a beat.
HEARTBEAT_LIFE = 7000


class PageSocket(TableSocket):
    is_page = True

    def __init__(self) -> None:
        super().__init__()
        self.shown: Regions = {}
        self.shown_version = 0
        self.held: list[Seat] = []
        self.heard_at = clock.now()

    async def connect(self) -> None:
        if not comes_from_our_page(dict(self.scope["headers"])):
            await self.close()
            return
        query = QueryDict(self.scope["query_string"])
        self.screen = Screen.asked_for(query, settings.LANGUAGE_CODE)
        self.language = self.screen.language
        player: Any = self.scope["user"]
        # A big screen shows no secrets, even in a player's own browser.
        if player.is_authenticated and "screen" not in query:
            self.person = Person.of(player, self.language)
            session: Any = self.scope["session"]
            self.credentials = frozenset([session.session_key, player.password])
        await self.accept()
        await self.enter()

    async def handle(self, message: dict[str, Any]) -> None:
        self.heard_at = clock.now()
        if message.get("type") != "heartbeat":
            await self.run_command(message)
        elif message.get("version") == self.shown_version:
            await self.send(pulse_marker(self.heard_at))
        else:
            self.shown, self.shown_version = {}, 0  # The page missed something: send it all.
            self.refresh()

    async def say_nothing_changed(self) -> None:
        """The button that was tapped stays pressed until the page hears something."""
        await self.send(pulse_marker(clock.now()))

    def pass_for(self, code: str) -> Pass:
        player: Any = self.scope["user"]
        return cookies.pass_for(code, player.pk, self.scope.get("cookies", {}))

    def is_listening(self, now: Millis) -> bool:
        return now - self.heard_at < HEARTBEAT_LIFE

    def shows_cards(self, table: Snapshot) -> bool:
        return shows_cards(table, self.person.id if self.person else None)

    def table_message(self, room: Room, table: Snapshot, available: AvailableCards) -> str:
        player_id, after = self.person.id if self.person else None, self.shown_version
        has_only_moved = after >= room.settled_at
        if not has_only_moved:
            self.held = table.seats_held_by(player_id)
        if not has_only_moved or len(self.held) > 1:  # A shared phone follows whoever is to act.
            self.screen_now = self.screen.at(table, player_id)
        regions = room.painter(self.screen_now).paint(table, player_id, available)
        changed = news(self.shown, regions)
        marker = sync_marker(table, self.held, clock.now(), after, has_only_moved)
        self.shown, self.shown_version = regions, table.version
        return "".join([*changed, marker])

    def reaction_message(self, emoji: str, seat: Seat | None) -> str:
        seats = self.room.table.seats if self.room else []
        sitter = seats[seat] if seat is not None and seat < len(seats) else None
        return macros("table", self.language).reaction(emoji, sitter)

    def refusal_message(self, refusal: Refusal) -> str:
        with translation.override(self.language):
            return macros("table", self.language).refusal(refusal.code, refusal.detail)


def comes_from_our_page(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies with any site's socket, so the Origin must be this very host."""
    host, origin = (
        headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin")
    )
    try:
        same_host = urlsplit(origin).netloc == host
    except ValueError:
        return False
    return same_host and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
