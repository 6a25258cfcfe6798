"""Drawing a live table for each of its viewers."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from django.utils import translation
from msgspec.structs import replace

from decks.vocabulary import FLAG_REASONS
from games.models import Status
from games.registry import GAMES
from games.rules import engine
from games.rules.own_cards import own_of
from games.screen import crowd
from games.screen.board import BoardPainter
from games.screen.evening_scene import EveningScene
from games.screen.highlights import told
from games.screen.languages import Screen
from games.screen.live_scene import Role, TableSettings, scene_of, seat_scenes
from games.screen.options import LobbyChoices
from games.screen.regions import Regions, empty, mark_own_seat
from games.screen.scene import Label, Scene, labels_for
from games.screen.templates import game_macros, macros
from games.storage.snapshot import Snapshot
from games.tables import alarms, card_feedback, cards, moon
from games.tables.cards import NO_CARDS, AvailableCards
from games.tables.staging import holding

CARDS_TO_FLAG = 3
# Only some viewers have anything in these, and only at some times.
USUALLY_EMPTY = empty("flags", "thumbs", "moon", "remote", "standing", "setup")


class Viewpoint(NamedTuple):
    """What is one viewer's own, and stays the same from move to move."""

    role: Role
    key: Hashable
    regions: Regions


class Painter(BoardPainter):
    """Draws one table in one language. What is public is drawn once for all its viewers."""

    def __init__(
        self,
        language: str,
        card_languages: Sequence[str] = (),
        family: bool = False,
        for_guests: bool = False,
    ) -> None:
        super().__init__(language, family)
        self.card_languages, self.for_guests = card_languages or (language,), for_guests
        self.table: Snapshot | None = None
        self.labels: list[Label] = []
        self.winless_labels: list[Label] = []
        self.steady: object = None
        self.viewpoints: dict[int | None, Viewpoint] = {}

    def paint(
        self, table: Snapshot, player_id: int | None, available: AvailableCards = NO_CARDS
    ) -> Regions:
        if table is not self.table:
            self.paint_public(table)
        role, key, own = self.viewpoints.get(player_id) or self.viewpoint(table, player_id)
        regions, scene = (self.for_the_seated if role.held else self.public) | own, self.scene
        if scene:
            if role.playing:
                mark_own_seat(regions, holding(table, role.playing))
            if not role.held:
                regions |= self.moon(scene)
            elif scene.result:
                regions |= self.standing(scene, role, key)
            elif role.is_host and (scene.is_host_paced or not role.playing):
                regions |= self.remote(scene)
        if self.choices and not table.evening.finale:
            regions["setup"] = self.draw("setup", self.setup, table, role, available, key=key)
            regions["dock"] = self.draw("dock", self.lobby_dock, table, role, available, key=key)
        elif scene and role.playing and self.is_running:
            regions["dock"] = self.playing_dock(table, scene, role, key)
        else:
            shown = (self.settings, role, [slug for slug in GAMES if slug != table.game])
            regions["dock"] = self.draw("dock", self.parts.sidelines, *shown, key=key)
        return regions

    def paint_public(self, table: Snapshot) -> None:
        before, self.table = self.table, table
        has_only_moved = before is not None and table.has_only_moved_since(before)
        if not has_only_moved:
            self.settle(table, before)
        hosts = self.settings.for_the_host(table)
        if before and hosts != self.hosts_settings:
            self.viewpoints.pop(table.host_id, None)
        self.hosts_settings: TableSettings = hosts
        self.scene = scene_of(table, self.labels, self.card_languages, self.for_guests)
        if self.for_guests and before and crowd.gist(before) == crowd.gist(table):
            self.for_the_seated["evening"] = self.backdrop["evening"]
            return
        match = table.running
        part = match and table.rules.steady_part(match.views.view)
        steady = None if part is None else (table.prompt, self.labels, part)
        if not (has_only_moved and steady and steady == self.steady):
            # An equal one is kept, so that each viewer's comparison with it ends at once.
            self.on_cards, self.steady = self.feedback(table), steady
        public = self.backdrop | self.board(table.game, self.scene, table.code, self.steady)
        staged = (table.seq, table.prompt, table.staging, self.labels)
        public["moments"] = self.draw("moments", self.moments, table, decided_by=staged)
        public["clock"] = self.draw("clock", self.parts.clock, alarms.running_clock(table))
        self.public = public
        self.for_the_seated: Regions = public | self.on_cards

    def settle(self, table: Snapshot, before: Snapshot | None) -> None:
        """Works out all that a move leaves as it is."""
        if not before or (before.seats, before.host_id) != (table.seats, table.host_id):
            self.labels = labels_for(table.seats, table.host, table.roster.characters)
            if (plain := winless(self.labels)) != self.winless_labels:
                self.winless_labels = plain
                self.forget_the_log()
        settings = TableSettings.of(table)
        if before and (self.settings, roles_part(before)) != (settings, roles_part(table)):
            self.viewpoints = {}
        if before and before.status == Status.LOBBY != table.status:
            self.forget("setup")  # The lobby takes 30 KB for each viewer.
        self.settings: TableSettings = settings
        self.is_running = table.running is not None
        self.choices = LobbyChoices.at(table) if table.status == Status.LOBBY else None
        lesson = (table.game, table.teaching_until, table.options)
        self.backdrop = USUALLY_EMPTY | {
            "lesson": self.draw("lesson", self.parts.lesson, *lesson),
            "evening": self.draw("evening", self.evening_board, settings.evening),
        }

    def viewpoint(self, table: Snapshot, player_id: int | None) -> Viewpoint:
        role = Role.of(table, player_id)
        settings = self.hosts_settings if role.is_host else self.settings
        key, labels = (*role.held, role.is_host), self.labels_shown_to(role)
        chooses_languages = len(role.held) > 1 and table.status != Status.LOBBY
        menu = (role, settings.leavers_with_cards, not settings.is_host_paced, chooses_languages)
        regions = {
            "notices": self.draw("notices", self.parts.notices, settings, labels, role, key=key),
            "tools": self.draw("tools", self.parts.tools, settings, role, key=key),
            "people": self.draw(
                "people",
                self.parts.people,
                labels,
                *menu,
                key=key,
                decided_by=(menu, list(labels) if settings.is_crowded else self.winless_labels),
            ),
        }
        return self.viewpoints.setdefault(player_id, Viewpoint(role, key, regions))

    def labels_shown_to(self, role: Role) -> Any:
        if not (self.table and self.settings.is_crowded):
            return self.labels
        claimed = [seat for _person, seat in role.claims]
        withdrawn = self.settings.leavers_with_cards if role.is_host else []
        seats = [*role.held, *role.left, *claimed, *withdrawn, self.table.host]
        return crowd.FewLabels.among(self.labels, seats)

    def playing_dock(self, table: Snapshot, scene: Scene, role: Role, key: Hashable) -> str:
        """The dock is kept where the game says what it shows, and that has not changed."""
        match, seat, decided_by = table.match, role.playing[0], None
        if match and len(role.playing) == 1:
            shown: object = self.steady
            is_idle = seat not in scene.waiting
            if shown is None and is_idle:
                shown = table.rules.idle_part(match.views.view, seat)
            if shown is not None:
                secrets = match.views.secrets[seat]
                decided_by = (is_idle, secrets, shown, match.id, match.state.paused, self.labels)
        return self.draw("dock", self.controls, scene, table, role, key=key, decided_by=decided_by)

    def controls(self, scene: Scene, table: Snapshot, role: Role) -> str:
        return self.dock(scene, seat_scenes(table, role.playing, self.language))

    def moon(self, scene: Scene) -> Regions:
        """Only a TV shows the moon."""
        if scene.result or not (remark := scene.show and scene.show.remark):
            return {}
        name = "" if remark.seat is None else scene.name(remark.seat)
        line = moon.line_for(remark, self.language)
        return {"moon": self.draw("moon", self.parts.moon, remark.occasion, line, name)}

    def remote(self, scene: Scene) -> Regions:
        """For a host who sets the pace, or who has nothing else to do."""
        game = game_macros(scene.game, self.language, self.family)
        if not self.is_running or not hasattr(game, "remote"):
            return {}
        return {"remote": self.draw("remote", game.remote, scene)}

    def standing(self, scene: Scene, role: Role, key: Hashable) -> Regions:
        """At the end of a game whose standings do not list everyone."""
        if not (scene.is_a_quiz or scene.is_crowded):
            return {}
        shown = (scene, role.playing, self.settings.code)
        return {"standing": self.draw("standing", self.parts.standing, *shown, key=key)}

    def moments(self, table: Snapshot) -> str:
        """Those of the move that is being staged, with its results first."""
        if not (table.match and self.scene and (staging := table.staging)):
            return ""
        game, found = game_macros(table.game, self.language, self.family), []
        for stored in self.scene.events_since(staging.seq):
            if stage := getattr(game, f"stage_{stored['type']}", None):
                [event] = engine.read_events(table.rules, [stored])
                if html := stage(event, self.scene).strip():
                    found.append((stored["seq"], table.rules.reveal_time(event), html))
        if not found:
            return ""
        found.sort(key=lambda moment: not moment[1])
        is_latest = staging.prompt == table.match.state.prompt
        return self.parts.moments(found, staging.starts_at, is_latest)

    def feedback(self, table: Snapshot) -> Regions:
        """Where the seated can flag the latest cards, and give the last one a thumb."""
        if not (table.match and (latest := card_feedback.flaggable(table)[-CARDS_TO_FLAG:])):
            return {}
        thumbed = None if table.is_in_order else card_feedback.card_to_thumb(table)
        shown = (latest, table.match.cards)
        return {
            "flags": self.draw("flags", self.flags, table, latest, decided_by=shown),
            "thumbs": self.draw("thumbs", self.parts.thumbs, thumbed),
        }

    def flags(self, table: Snapshot, latest: list[int]) -> str:
        viewer = table.viewer([self.language])
        worded = [(n, own_of(viewer.cards[n]) is not None, *viewer.wording(n)) for n in latest]
        with translation.override(self.language):
            return self.parts.flags(worded, FLAG_REASONS)

    def evening_board(self, evening: EveningScene | None) -> str:
        highlights = evening.finale.highlights if evening and evening.finale else []
        tellings = [told(each, self.language, self.family) for each in highlights]
        return macros("evening", self.language, self.family).board(evening, tellings).strip()

    def setup(self, table: Snapshot, role: Role, available: AvailableCards) -> str:
        lobby = macros("lobby", self.language, self.family)
        with translation.override(self.language):
            labels = self.labels_shown_to(role) if self.for_guests else self.labels
            return lobby.setup(table, labels, role, available, self.choices)

    def lobby_dock(self, table: Snapshot, role: Role, available: AvailableCards) -> str:
        lobby = macros("lobby", self.language, self.family)
        return lobby.dock(table, self.labels_shown_to(role), role, available)


def winless(labels: Iterable[Label]) -> list[Label]:
    """Every match changes somebody's wins, which neither the menu nor the log shows."""
    return [replace(label, sitter=replace(label.sitter, wins=0)) for label in labels]


def roles_part(table: Snapshot) -> object:
    """All that decides the viewers' roles, apart from the table's settings."""
    return table.seats, table.host_id, table.arrivals, table.notes, table.written, table.club


def shows_cards(table: Snapshot, player_id: int | None) -> bool:
    """Whether this viewer is shown a lobby that needs to know what the packs hold."""
    return table.status == Status.LOBBY and (player_id == table.host_id or not table.is_crowded)


def paint_afresh(table: Snapshot, player_id: int | None, screen: Screen) -> Regions:
    """For a request, which has no room to keep a painter in."""
    available = cards.available_cards(table) if shows_cards(table, player_id) else NO_CARDS
    return Painter(*screen.at(table, player_id)).paint(table, player_id, available)
