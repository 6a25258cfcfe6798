"""An evening's points, worked out from its matches. The table and the records both use this."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.rules.standings import places_by

POINTS = {1: 3, 2: 2, 3: 1}


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A person at an evening. A friend on a shared phone has no `player`, and goes by name."""

    player: int | None
    name: str  # Empty once it has been erased.
    colour: int
    twin: int = 0  # How many friends of the same name sat before them.
    character: str = ""

    @property
    def key(self) -> str:
        return str(self.player) if self.player else f"{self.name.casefold()} #{self.twin}"


class Finish(Struct, frozen=True):
    """How a person, never a bot, came out of a finished match."""

    who: Entrant
    place: int  # By the game's own rules. In teams it is the team's.
    won: bool
    left: bool
    team: int | None


class Score(Struct, frozen=True):
    who: Entrant
    points: int = 0
    wins: int = 0
    gain: int = 0  # The points of the latest match.


def told_apart(people: Sequence[Entrant]) -> list[Entrant]:
    """Those of one match, with friends of one name numbered in the order of their seats."""
    met: Counter[str] = Counter()
    numbered = []
    for who in people:
        numbered.append(who if who.player else replace(who, twin=met[who.key]))
        met[who.key] += 1
    return numbered


def points_for(finishes: Sequence[Finish]) -> list[int]:
    """Each team, or else each person, is placed among those who stayed to the end."""
    sides = [
        (n, None) if each.team is None else (None, each.team) for n, each in enumerate(finishes)
    ]
    stayed = {side: each.place for side, each in zip(sides, finishes, strict=True) if not each.left}
    places = dict(zip(stayed, places_by(list(stayed.values())), strict=True))
    return [
        0 if each.left or len(finishes) < 2 else POINTS.get(places[side], 0)
        for side, each in zip(sides, finishes, strict=True)
    ]


def after_a_match(scores: Sequence[Score], finishes: Sequence[Finish]) -> list[Score]:
    """The leader first."""
    earlier = {score.who.key: replace(score, gain=0) for score in scores}
    known, people = dict(earlier), told_apart([each.who for each in finishes])
    for who, each, gain in zip(people, finishes, points_for(finishes), strict=True):
        before = earlier.get(who.key) or Score(who)
        after = Score(who, before.points + gain, before.wins + each.won, gain)
        # Someone who changed phone during the match, and so had two seats, keeps the better.
        known[who.key] = min(after, known.get(who.key, after), key=rank)
    return sorted(known.values(), key=rank)


def rank(score: Score) -> tuple[int, int]:
    return -score.points, -score.wins


def places_of(scores: Sequence[Score]) -> list[int]:
    return places_by([rank(score) for score in scores])


def champions(scores: Sequence[Score]) -> list[Score]:
    """Nobody, if no points were won."""
    return [score for score in scores if score.points and rank(score) == rank(scores[0])]
