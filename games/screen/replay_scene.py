"""A stored frame, in the form that the live table's templates draw."""

from typing import Any

import msgspec
from markupsafe import Markup

from games import models
from games.models import Presence
from games.records.replay import Frame, Frames, frozen_cards, hidden_cards
from games.records.summaries import MatchSummary, standings_of
from games.registry import GAMES
from games.rules import engine
from games.rules.base import Seat
from games.rules.views import events_for
from games.rules.wordings import Viewer
from games.screen.scene import Label, Result, Scene, labels_for, worded
from games.storage.people import Sitter
from games.storage.snapshot import RECENT_EVENTS

FRAMES_FOR_THE_LOG = 40


def labels_of(summary: MatchSummary, left: list[Seat] | None = None) -> list[Label]:
    return labels_for(
        [
            # Held by somebody and here, since a log does not say whose phone was asleep.
            Sitter(
                seat.name,
                seat.colour,
                holder_id=0,
                bot=seat.bot,
                left=seat.id in (left or ()),
                presence=Presence.HERE,
                team=seat.team,
            )
            for seat in summary.seats
        ],
        characters=[seat.character for seat in summary.seats],
    )


def scene_at(
    match: models.Match,
    summary: MatchSummary,
    frames: Frames | list[Frame],
    step: int,
    language: str = "",
) -> Scene:
    recent, result = frames[max(0, step - FRAMES_FOR_THE_LOG) : step + 1], None
    frame, told = recent[-1], events_for([event for past in recent for event in past.events], None)
    endings = [event for event in frame.events if event["type"] == "ended"]
    if endings and (standings := standings_of(match)):
        result = Result(standings, endings[0]["reason"], summary.awards)
    rules = GAMES[match.game]
    view = msgspec.convert(frame.view, rules.view_type)
    view, others = worded(rules, view, Viewer(frozen_cards(match), [language]))
    options = msgspec.convert(match.options, rules.options_type)
    labels = labels_of(summary, frame.left)[: frame.players]
    return Scene(
        match.game,
        labels,
        view,
        frame.waiting_for,
        told[-RECENT_EVENTS:],
        result,
        wordings=others,
        teams=match.teams,
        is_host_paced=rules.is_host_paced(options),
        is_in_order=rules.is_in_order(options),
    )


def cards_played(
    match: models.Match, labels: list[Label], frames: list[Frame], game: Any, language: str
) -> list[Markup]:
    """What the game's `entry_<event>` macros say of each card, for the match's page."""
    rules, viewer, entries = GAMES[match.game], Viewer(frozen_cards(match), [language]), []
    hidden = hidden_cards(match)
    for frame in frames:
        for stored in frame.events:
            entry = getattr(game, f"entry_{stored['type']}", None)
            if entry and stored["card"] not in hidden:
                view = rules.in_words(msgspec.convert(frame.view, rules.view_type), viewer)
                scene = Scene(match.game, labels, view, [], frame.events)
                [event] = engine.read_events(rules, [stored])
                entries.append(entry(event, scene, *viewer.wording(stored["card"])).strip())
    return [entry for entry in entries if entry]
