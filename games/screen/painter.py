"""Drawing a table as named regions, each redrawn only when what it shows has changed."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from typing import Any

from django.utils import translation
from markupsafe import Markup

from decks.vocabulary import FLAG_REASONS
from games.models import Status
from games.registry import GAMES, most_seats_drawn
from games.rules import engine
from games.rules.base import Seat
from games.rules.own_cards import own_of
from games.rules.views import StoredEvent
from games.rules.wordings import Viewer
from games.screen import crowd
from games.screen.evening_scene import EveningScene
from games.screen.highlights import told
from games.screen.languages import Screen
from games.screen.live_scene import Role, TableSettings, scene_of, seat_scenes
from games.screen.options import LobbyChoices
from games.screen.scene import Label, Scene, SeatScene, labels_for
from games.screen.templates import game_macros, macros
from games.storage.snapshot import Snapshot
from games.tables import alarms, card_feedback, cards, moon
from games.tables.cards import NO_CARDS, AvailableCards
from games.tables.staging import holding

Regions = dict[str, str]
# The page keeps as many: see swaps.js.
LOG_LINES = 8
LOG_LINE = re.compile(r'<li id="event-[^<]*(?:<(?!/li>)[^<]*)*</li>')
CARDS_TO_FLAG = 3


class Painter:
    """Draws one table in one language. What is public is drawn once for all its viewers."""

    def __init__(
        self,
        language: str,
        card_languages: Sequence[str] = (),
        family: bool = False,
        for_guests: bool = False,
    ) -> None:
        self.for_guests = for_guests
        self.language, self.card_languages = language, card_languages or (language,)
        self.family, self.parts = family, macros("table", language, family)
        self.drawn: dict[Hashable, tuple[tuple[Any, ...], str]] = {}
        self.docks: dict[Hashable, tuple[object, str]] = {}
        self.steady: object = None
        self.staged: object = None
        self.lines: dict[int, Markup] = {}
        self.table: Snapshot | None = None
        self.labels: list[Label] = []
        self.roles_key: tuple[Any, ...] = ()
        self.roles: dict[int | None, tuple[Role, Regions]] = {}

    def draw(self, name: str, macro: Callable[..., str], *shown: Any, key: Hashable = None) -> str:
        known = self.drawn.get((name, key))
        if known is None or known[0] != (macro, *shown):
            known = self.drawn[name, key] = ((macro, *shown), region(name, macro(*shown)))
        return known[1]

    def paint(
        self, table: Snapshot, player_id: int | None, available: AvailableCards | None
    ) -> Regions:
        if table is not self.table:
            self.paint_public(table)
        if player_id not in self.roles:
            self.roles[player_id] = self.paint_role(Role.of(table, player_id))
        role, own = self.roles[player_id]
        key, parts, settings = (*role.held, role.is_host), self.parts, self.settings
        regions = self.public | own
        if role.playing and self.scene:
            mark_own_seat(regions, holding(table, role.playing))
        if role.held:
            regions |= self.for_the_seated
        regions["evening"] = self.evening
        regions["moon"] = self.draw("moon", str, key=True) if role.held else self.moon()
        regions["remote"], regions["standing"] = self.remote(role), self.standing(role, key)
        if available is not None and not table.evening.finale:
            regions["setup"] = self.draw("setup", self.setup, table, role, available, key=key)
            regions["dock"] = self.draw("dock", self.lobby_dock, table, role, available, key=key)
            return regions
        # In the lobby's place, which takes 30 KB for each viewer.
        regions["setup"] = self.draw("setup", str, key=key)
        if self.scene and table.running and role.playing:
            regions["dock"] = self.playing_dock(table, self.scene, role, key)
        else:
            others = [slug for slug in GAMES if slug != table.game]
            regions["dock"] = self.draw("dock", parts.sidelines, settings, role, others, key=key)
        return regions

    def playing_dock(self, table: Snapshot, scene: Scene, role: Role, key: Hashable) -> str:
        """It is left as it is, where the game says what it shows and that has not changed."""
        assert table.match
        seat, views = role.playing[0], table.match.views
        shown, is_idle = self.steady, seat not in views.waiting
        if shown is None and is_idle:
            shown = table.rules.idle_part(views.view, seat)
        own = (is_idle, table.match.state.paused, views.secrets[seat])
        kept = (
            shown is not None
            and len(role.playing) == 1
            and (table.match.id, self.labels, shown, own)
        )
        if not kept or key not in self.docks or self.docks[key][0] != kept:
            held = seat_scenes(table, role.playing, self.language)
            self.docks[key] = (kept, self.dock(scene, held, key))
        return self.docks[key][1]

    def paint_role(self, role: Role) -> tuple[Role, Regions]:
        key, shown = (*role.held, role.is_host), (self.settings, self.labels_shown_to(role), role)
        return role, {
            "notices": self.draw("notices", self.parts.notices, *shown, key=key),
            "tools": self.draw("tools", self.parts.tools, *shown, key=key),
        }

    def labels_shown_to(self, role: Role) -> Any:
        if not (self.table and self.settings.is_crowded):
            return self.labels
        claimed, withdrawn = (
            [seat for _person, seat in role.claims],
            self.settings.leavers_with_cards,
        )
        seats = [*role.held, *role.left, *claimed, *withdrawn * role.is_host, self.table.host]
        return crowd.FewLabels.among(self.labels, seats)

    def moon(self) -> str:
        """Only a TV shows it."""
        scene = self.scene
        remark = scene and scene.show and not scene.result and scene.show.remark
        if not (scene and remark):
            return self.draw("moon", str)
        name = "" if remark.seat is None else scene.name(remark.seat)
        line = moon.line_for(remark, self.language)
        return self.draw("moon", self.parts.moon, remark.occasion, line, name)

    def remote(self, role: Role) -> str:
        """For a host who sets the pace, or who has nothing else to do."""
        scene = self.scene
        if role.is_host and scene and self.settings.status == Status.PLAYING:
            game = game_macros(scene.game, self.language, self.family)
            if hasattr(game, "remote") and (scene.is_host_paced or not role.playing):
                return self.draw("remote", game.remote, scene, key=True)
        return self.draw("remote", str)

    def standing(self, role: Role, key: Hashable) -> str:
        """At the end of a game whose standings do not list everyone."""
        scene = self.scene
        if role.held and scene and scene.result and (scene.is_a_quiz or scene.is_crowded):
            shown = (scene, role.playing, self.settings.code)
            return self.draw("standing", self.parts.standing, *shown, key=key)
        return self.draw("standing", str)

    def paint_public(self, table: Snapshot) -> None:
        before = self.table
        if before is None or (before.seats, before.host_id) != (table.seats, table.host_id):
            self.labels = labels_for(table.seats, table.host, table.roster.characters)
            self.lines = {}
        self.table, self.settings = table, TableSettings.of(table)
        roles_key = (
            self.settings,
            self.labels,
            table.arrivals,
            table.notes,
            table.written,
            table.club,
        )
        if roles_key != self.roles_key:
            self.roles_key, self.roles = roles_key, {}
        self.scene = scene_of(table, self.labels, self.card_languages, self.for_guests)
        self.evening = self.draw("evening", self.evening_board, self.settings.evening)
        if self.for_guests and before and crowd.gist(before) == crowd.gist(table):
            return
        self.public = self.board(table.game, self.scene, table.code, self.is_steady(table))
        self.public["moments"] = self.latest_moments(table)
        lesson = (table.game, table.teaching_until, table.options)
        self.public["lesson"] = self.draw("lesson", self.parts.lesson, *lesson)
        self.public["clock"] = self.draw("clock", self.parts.clock, alarms.running_clock(table))
        viewer = Viewer(table.match.cards if table.match else [], [self.language])
        thumbed = None if table.is_in_order else card_feedback.card_to_thumb(table)
        flaggable = [
            (n, own_of(viewer.cards[n]) is not None, *viewer.wording(n))
            for n in card_feedback.flaggable(table)[-CARDS_TO_FLAG:]
        ]
        self.public |= self.feedback([], None, key=False)
        self.for_the_seated = self.feedback(flaggable, thumbed, key=True)

    def is_steady(self, table: Snapshot) -> bool:
        """Whether the game says that the headline and the stage are as they were."""
        before, match = self.steady, table.running
        part = match and table.rules.steady_part(match.views.view)
        self.steady = None if part is None else (table.prompt, self.labels, part)
        return self.steady is not None and self.steady == before

    def latest_moments(self, table: Snapshot) -> str:
        """Those of one move are drawn once."""
        match, before = table.match, self.staged
        self.staged = match and (match.id, table.seq, table.prompt, table.staging, self.labels)
        if self.staged and self.staged == before:
            return self.drawn["moments", None][1]
        return self.draw("moments", str, self.moments(table))

    def feedback(self, flaggable: list[Any], thumbed: int | None, key: bool) -> Regions:
        return {
            "flags": self.draw("flags", self.flags, flaggable, key=key),
            "thumbs": self.draw("thumbs", self.parts.thumbs, thumbed, key=key),
        }

    def board(
        self, slug: str, scene: Scene | None, code: str = "", is_steady: bool = False
    ) -> Regions:
        """The public regions. A replay draws these, and a `dock`."""
        game, parts = game_macros(slug, self.language, self.family), self.parts
        regions = {"title": self.draw("title", parts.title, slug, code)}
        is_counted = scene is None or (scene.is_crowded and GAMES[slug].suits_a_crowd)
        labels = scene.labels if scene and not is_counted else []
        regions |= empty_seats(len(labels), most_seats_drawn())
        if scene is None:
            return regions | {n: self.draw(n, str) for n in ("headline", "stage", "log")}
        for label in labels:
            name, corner = f"seat-{label.seat}", GAMES[slug].corner(scene.view, label.seat)
            shown = (label, corner, label.seat in scene.waiting, scene.mood(label.seat))
            regions[name] = self.draw(name, parts.seat, game, *shown)
        headline = parts.result if scene.result else game.headline
        for name, macro in (("headline", headline), ("stage", game.stage)):
            regions[name] = (
                self.drawn[name, None][1] if is_steady else self.draw(name, macro, scene)
            )
        regions["log"] = self.draw("log", parts.log, "" if is_counted else self.log(scene))
        return regions

    def log(self, scene: Scene) -> Markup:
        known, self.lines = self.lines, {}
        told: list[Markup] = []
        for event in reversed(scene.events):
            seq = event["seq"]
            line = self.lines[seq] = known[seq] if seq in known else self.line(scene, event)
            if line and len(told) < LOG_LINES:
                told.append(line)
        return Markup("".join(told))

    def line(self, scene: Scene, stored: StoredEvent) -> Markup:
        """An event that has no macro is too small for the log."""
        name = f"on_{stored['type']}"
        game = game_macros(scene.game, self.language, self.family)
        tell = getattr(game, name, None) or getattr(self.parts, name, None)
        if tell is None:
            return Markup()
        [event] = engine.read_events(GAMES[scene.game], [stored])
        return Markup(f'<li id="event-{stored["seq"]:d}">{tell(event, scene)}</li>')

    def moments(self, table: Snapshot) -> str:
        """Those of the move that is being staged, with its results first."""
        if not (table.match and self.scene and (staging := table.staging)):
            return ""
        game, found = game_macros(table.game, self.language, self.family), []
        for stored in self.scene.events:
            stage = stored["seq"] >= staging.seq and getattr(game, f"stage_{stored['type']}", None)
            if stage:
                [event] = engine.read_events(table.rules, [stored])
                if html := stage(event, self.scene).strip():
                    found.append((stored["seq"], table.rules.reveal_time(event), html))
        found.sort(key=lambda moment: not moment[1])
        is_latest = staging.prompt == table.match.state.prompt
        return self.parts.moments(found, staging.starts_at, is_latest) if found else ""

    def dock(self, scene: Scene, held: list[SeatScene], key: Hashable = None) -> str:
        game = game_macros(scene.game, self.language, self.family)
        return self.draw("dock", self.parts.dock, game, scene, held, key=key)

    def evening_board(self, evening: EveningScene | None) -> str:
        highlights = evening.finale.highlights if evening and evening.finale else []
        tellings = [told(each, self.language, self.family) for each in highlights]
        return macros("evening", self.language, self.family).board(evening, tellings).strip()

    def flags(self, flaggable: list[tuple[int, bool, str, Any]]) -> str:
        with translation.override(self.language):
            return self.parts.flags(flaggable, FLAG_REASONS)

    def setup(self, table: Snapshot, role: Role, available: AvailableCards) -> str:
        lobby = macros("lobby", self.language, self.family)
        with translation.override(self.language):
            labels = self.labels_shown_to(role) if self.for_guests else self.labels
            return lobby.setup(table, labels, role, available, LobbyChoices.at(table))

    def lobby_dock(self, table: Snapshot, role: Role, available: AvailableCards) -> str:
        lobby = macros("lobby", self.language, self.family)
        return lobby.dock(table, self.labels_shown_to(role), role, available)


def shows_cards(table: Snapshot, player_id: int | None) -> bool:
    """Whether this viewer's lobby needs to know what the packs hold."""
    return player_id == table.host_id or not table.is_crowded


def paint_afresh(table: Snapshot, player_id: int | None, screen: Screen) -> Regions:
    """For a request, which has no room to keep a painter in."""
    available = None
    if table.status == Status.LOBBY:
        available = cards.available_cards(table) if shows_cards(table, player_id) else NO_CARDS
    return Painter(*screen.at(table, player_id)).paint(table, player_id, available)


def news(shown: Regions, regions: Regions) -> list[str]:
    """What a page that has the `shown` regions must be sent. Its log gets only the new lines."""
    changed = {name: html for name, html in regions.items() if shown.get(name) != html}
    if "log" in changed and "log" in shown:
        changed["log"] = log_news(shown["log"], changed["log"])
    return list(changed.values())


@lru_cache(maxsize=8)  # A table's viewers ask for the same, one after another.
def log_news(before: str, after: str) -> str:
    old, new = (LOG_LINE.findall(html) for html in (before, after))
    added = new.index(old[0]) if old and old[0] in new else 0
    if not added or new != (new[:added] + old)[:LOG_LINES] or "".join(new) not in after:
        return after
    # A page takes a message that begins with any other element to be garbled: see compression.js.
    return f'<div hx-swap-oob="afterbegin:.log">{"".join(new[:added])}</div>'


def region(name: str, html: str) -> str:
    return f'<div id="{name}" hx-swap-oob="morph">{html}</div>'


@cache
def empty_seats(taken: int, most: int) -> Regions:
    """A page has room for the largest game, since a table can change its game."""
    return {name: region(name, "") for name in (f"seat-{seat}" for seat in range(taken, most))}


def mark_own_seat(regions: Regions, seat: Seat) -> None:
    if (name := f"seat-{seat}") in regions:  # A crowd's seats are not drawn.
        regions[name] = regions[name].replace("<div ", '<div class="own" ', 1)


def for_a_page(regions: Regions) -> dict[str, Markup]:
    """The regions as a Django template places them, with the seats as one."""
    seats = sorted((n for n in regions if n.startswith("seat-")), key=lambda n: (len(n), n))
    whole = {"seats": "".join(regions[name] for name in seats)}
    return {name: Markup(html) for name, html in (regions | whole).items()}
