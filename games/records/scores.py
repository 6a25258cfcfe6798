"""How each seat's score went over a match."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from games.records.replay import Frame
from games.rules.base import Seat
from games.rules.game import AnyGame


class Scores(Struct):
    """Every seat's score from this step of the replay on. A latecomer has none until they join."""

    step: int
    scores: list[int]


def scores_of(rules: AnyGame, frames: Iterable[Frame]) -> list[Scores]:
    """Empty for a game that keeps no score."""
    changes: list[Scores] = []
    for frame in frames:
        view = msgspec.convert(frame.view, rules.view_type)
        scores = [s for seat in range(frame.players) if (s := rules.score(view, seat)) is not None]
        if scores and (not changes or scores != changes[-1].scores):
            changes.append(Scores(frame.id, scores))
    return changes


def scores_at(changes: list[Scores], seat: Seat) -> list[int]:
    """A latecomer's first score stands for the time before they joined."""
    known = [change.scores[seat] for change in changes if seat < len(change.scores)]
    return known[:1] * (len(changes) - len(known)) + known
