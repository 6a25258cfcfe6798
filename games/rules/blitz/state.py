"""What a game of Blitz is made of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.rules import base
from games.rules.base import Event, Move, Seat
from games.rules.facts import Answer, Face, Fact
from games.rules.own_cards import writer_of
from games.rules.standings import TeamStanding, places_by

Phase = Literal["call", "reveal", "over"]


class Options(base.Options, frozen=True):
    facts: Annotated[int, Meta(ge=3, le=48)]
    call_seconds: Annotated[int, Meta(ge=5, le=120)]
    host_paced: bool = False
    in_order: bool = False


class CallMade(Struct, gc=False):
    seat: Seat
    call: Answer
    bet: int


class Reveal(Struct):
    card: int
    calls: list[CallMade]
    face: Face | None
    # For each seat: the cards that it won or lost, and its place before.
    gains: list[int]
    places_before: list[int]


class State(base.State, kw_only=True):
    options: Options
    phase: Phase = "call"
    to_come: list[int] = []  # The next one is first.
    heard: list[int] = []
    fact: int | None = None
    writer: Seat | None = None
    face: Face | None = None
    cards: list[int] = []
    right: list[int] = []
    calls: dict[Seat, CallMade] = {}
    hunches: dict[Seat, Answer] = {}
    ready: list[Seat] = []  # Those who have tapped Next.
    last: Reveal | None = None
    # In teams, those who have had a call revealed.
    callers: list[Seat] = []
    # For each fact of a latecomer's, their seat. The frozen card could not know it.
    late_writers: dict[int, Seat] = {}

    @property
    def yet_to_call(self) -> list[Seat]:
        calls, writer = self.calls, self.writer
        return [seat for seat in self.present if seat not in calls and seat != writer]

    def who_wrote(self, card: int, cards: Sequence[Fact]) -> Seat | None:
        return self.late_writers.get(card, writer_of(cards[card]))

    def merit(self, seat: Seat) -> tuple[int, int]:
        return self.cards[seat], self.right[seat]

    def places(self) -> list[int]:
        return list(places_of(tuple(self.cards), tuple(self.right), tuple(self.left)))

    def team_standings(self) -> list[TeamStanding]:
        scores = tuple(self.teams), tuple(self.cards), tuple(self.callers)
        return list(standings_of_teams(self.team_count, *scores)) if self.teams else []


# The next two are asked on every call, and their answers change only at a reveal.
@lru_cache(maxsize=64)
def places_of(cards: tuple[int, ...], right: tuple[int, ...], left: tuple[bool, ...]) -> list[int]:
    """Leavers share last place."""
    seats = zip(cards, right, left, strict=True)
    return places_by([(1, 0) if is_gone else (-held, -calls) for held, calls, is_gone in seats])


@lru_cache(maxsize=64)
def standings_of_teams(
    count: int, teams: tuple[int, ...], cards: tuple[int, ...], callers: tuple[Seat, ...]
) -> list[TeamStanding]:
    held: list[list[int]] = [[] for _ in range(count)]
    for seat in callers:
        held[teams[seat]].append(cards[seat])
    scores = [sum(members) / len(members) if members else None for members in held]
    places = places_by([1 if score is None else -score for score in scores])
    return list(map(TeamStanding, scores, places, (team not in teams for team in range(count))))


Step = base.Step[State, Fact]


class Next(Move, frozen=True): ...


class Asked(Event):
    number: int


class Joined(Event):
    seat: Seat


class Called(Event):
    """Only that the call was made."""

    seat: Seat


class Revealed(Event):
    number: int
    card: int
    answer: Answer
    calls: list[CallMade]
    topic: str
    difficulty: str
    writer: Seat | None = None
    bots: list[Seat] = []
