"""Drawing a match's scene, for a live table, a replay and a rehearsal alike."""

from collections.abc import Callable, Hashable
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from games.registry import GAMES, most_seats_drawn
from games.rules import engine
from games.rules.views import StoredEvent
from games.screen.regions import LINE_START, LOG_LINES, Regions, empty, empty_seats, region
from games.screen.scene import Scene, SeatScene
from games.screen.templates import game_macros, macros


class BoardPainter:
    """Draws in one language, and draws a region again only when what it shows has changed."""

    def __init__(self, language: str, family: bool = False) -> None:
        self.language, self.family = language, family
        self.parts = macros("table", language, family)
        self.most_seats = most_seats_drawn()
        self.drawn: dict[tuple[str, Hashable], tuple[object, str]] = {}
        self.forget_the_log()

    def draw(
        self,
        name: str,
        macro: Callable[..., str],
        *shown: Any,
        key: Hashable = None,
        decided_by: object = None,
    ) -> str:
        """`key` tells apart the viewers who see different things in a region of one name.

        The region is kept while `decided_by` stays the same. By default that is all it is given.
        """
        decided_by = decided_by or (macro, shown)
        known = self.drawn.get((name, key))
        if known is None or (known[0] is not decided_by and known[0] != decided_by):
            known = self.drawn[name, key] = (decided_by, region(name, macro(*shown)))
        return known[1]

    def forget(self, name: str) -> None:
        self.drawn = {place: known for place, known in self.drawn.items() if place[0] != name}

    def board(
        self, slug: str, scene: Scene | None, code: str = "", steady: object = None
    ) -> Regions:
        """The public regions. Any `steady` is all that decides the headline and the stage."""
        game, parts, rules = game_macros(slug, self.language, self.family), self.parts, GAMES[slug]
        is_counted = scene is None or (scene.is_crowded and rules.suits_a_crowd)
        labels = scene.labels if scene and not is_counted else []
        regions = {"title": self.draw("title", parts.title, slug, code)}
        regions |= empty_seats(len(labels), self.most_seats)
        if scene is None:
            return regions | empty("headline", "stage", "log")
        for label in labels:
            seat = label.seat
            name, corner = f"seat-{seat}", rules.corner(scene.view, seat)
            regions[name] = self.draw(
                name, parts.seat, game, label, corner, seat in scene.waiting, scene.mood(seat)
            )
        headline = parts.result if scene.result else game.headline
        regions["headline"] = self.draw("headline", headline, scene, decided_by=steady)
        regions["stage"] = self.draw("stage", game.stage, scene, decided_by=steady)
        regions["log"] = self.draw("log", parts.log, "" if is_counted else self.log(scene))
        return regions

    def dock(self, scene: Scene, held: list[SeatScene]) -> str:
        return self.parts.dock(game_macros(scene.game, self.language, self.family), scene, held)

    def forget_the_log(self) -> None:
        self.lines: list[tuple[int, Markup]] = []  # The newest first, each with its event's `seq`.
        self.logged_up_to = 0

    def log(self, scene: Scene) -> Markup:
        """Each line is drawn once, while its event is new."""
        if not (events := scene.events):
            return Markup()
        unseen = takewhile(lambda event: event["seq"] > self.logged_up_to, reversed(events))
        lines = [(event["seq"], line) for event in unseen if (line := self.line(scene, event))]
        self.lines, self.logged_up_to = (lines + self.lines)[:LOG_LINES], events[-1]["seq"]
        oldest = events[0]["seq"]
        return Markup("".join([line for seq, line in self.lines if seq >= oldest]))

    def line(self, scene: Scene, stored: StoredEvent) -> Markup:
        """An event that has no macro is too small for the log."""
        name = f"on_{stored['type']}"
        game = game_macros(scene.game, self.language, self.family)
        tell = getattr(game, name, None) or getattr(self.parts, name, None)
        if tell is None:
            return Markup()
        [event] = engine.read_events(GAMES[scene.game], [stored])
        return Markup(f'{LINE_START}{stored["seq"]:d}">{tell(event, scene)}</li>')
