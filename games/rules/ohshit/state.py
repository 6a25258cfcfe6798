"""What a game of Oh Sh*t! is made of."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.rules import base
from games.rules.base import Event, Move, Seat

Card = Literal[
    "brown", "yellow", "green", "blue", "pink", "unicorn", "toilet", "constipation", "suppository"
]

COLOURS: tuple[Card, ...] = ("brown", "yellow", "green", "blue", "pink")
POOS: tuple[Card, ...] = (*COLOURS, "unicorn")
# With fewer cards some large games never end, because the dead keep theirs.
DECK: dict[Card, int] = {
    **dict.fromkeys(COLOURS, 24),
    "unicorn": 8,
    "toilet": 12,
    "constipation": 16,
    "suppository": 12,
}
FIRST_LIMIT = 5
LOWEST_LIMIT = 2


class Options(base.Options, frozen=True):
    rising_tide: Annotated[int, Meta(ge=0, le=50)]
    sudden_death: bool
    ghosts: bool = False


class Player(Struct):
    hand: list[Card]
    pile: list[Card] = []  # From bottom to top.
    actions: list[Card] = []
    constipated: bool = False
    turns: int = 0
    buried_by: Seat | None = None  # The last rival to drop a poo here.
    backs: Seat | None = None
    haunted: bool = False  # Since their last turn.
    drawn: list[Card] = []  # A ghost's one card. The `hand` that they went out with is out of play.


class State(base.State, kw_only=True):
    options: Options
    players: list[Player] = []
    library: list[Card] = []
    discard: list[Card] = []
    out: list[Seat] = []  # In the order they went.
    passed: list[Seat] = []  # Since the last card was played.
    last_chance: bool = False  # This turn began at the limit.

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.out]

    def is_ghost(self, seat: Seat) -> bool:
        return self.options.ghosts and seat in self.out

    def hand(self, seat: Seat) -> list[Card]:
        player = self.players[seat]
        return player.drawn if self.out and self.is_ghost(seat) else player.hand

    def targets_of(self, seat: Seat) -> list[Seat]:
        is_ghost = self.is_ghost(seat)
        return [other for other in self.living if not (is_ghost and self.players[other].haunted)]

    def limit(self, seat: Seat) -> int:
        tide = self.options.rising_tide
        risen = self.players[seat].turns // tide if tide else 0
        deaths = len(self.out) if self.options.sudden_death else 0
        return max(LOWEST_LIMIT, FIRST_LIMIT - risen - deaths)

    def at_limit(self, seat: Seat) -> bool:
        return len(self.players[seat].pile) >= self.limit(seat)


Step = base.Step[State, None]


class Play(Move, frozen=True):
    card: Card
    target: Seat


class Back(Move, frozen=True):
    target: Seat


class Played(Event):
    seat: Seat
    card: Card
    target: Seat
    futile: bool = False
    ghost: bool = False


class Flushed(Event):
    seat: Seat
    by: Seat
    poos: list[Card]


class Passed(Event):
    seat: Seat


class Escaped(Event):
    seat: Seat


class WentOut(Event):
    seat: Seat
    by: Seat | None
    ghost: bool = False  # They play on as one.
    limits_fell: bool = False


class TideRose(Event):
    seat: Seat
    limit: int


class Reshuffled(Event): ...


class Backed(Event):
    seat: Seat
    target: Seat
