"""The words that every game shares: states, moves, events and the step between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

Seat = int
Millis = int

LEAST_TIME_LEFT = 2000
# More players than this are a crowd: screens count them, and do not list them.
MOST_LISTED = 12


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """House rules. Each field's annotation gives its range."""


class Move(
    Struct,
    frozen=True,
    tag_field="type",
    tag=snake_case,
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """Something that a seat does, or that the table does to the game."""


class TypedMove(Move, frozen=True):
    """A move with words of the player's own, which no list of moves can hold."""

    text: str


class Timeout(Move, frozen=True):
    away: tuple[Seat, ...] = ()


class Skip(Move, frozen=True): ...


class Leave(Move, frozen=True):
    seat: Seat
    removed: bool = False


class Return(Move, frozen=True):
    seat: Seat


class JoinLate(Move, frozen=True):
    """Someone takes the next seat of a game in progress."""

    team: int | None = None
    wrote: tuple[int, ...] = ()  # The frozen cards that are theirs.


class Pause(Move, frozen=True): ...


class Resume(Move, frozen=True): ...


class ThrowOut(Move, frozen=True):
    """The host takes the card in play away."""


class Absence(Move, frozen=True):
    """Who is not connected now, of those whom the game would otherwise wait for."""

    away: tuple[Seat, ...] = ()


class SetPace(Move, frozen=True):
    seat: Seat
    pace: int


class Withdraw(Move, frozen=True):
    """Some of the table's own cards, by their `withdrawal_id`, are not to come up after all."""

    written: tuple[int, ...]


class TakeOwnPhone(Move, frozen=True):
    seat: Seat


class Event(Struct, tag_field="type", tag=snake_case, omit_defaults=True):
    """Something that happened, for everyone to see."""


class SecretEvent(Event):
    """Something that only `seat` may see."""

    seat: Seat


class Started(Event):
    seat: Seat


class Skipped(Event):
    seat: Seat


class Left(Event):
    seat: Seat
    removed: bool = False  # By the host.


class Returned(Event):
    seat: Seat


class ThrownOut(Event): ...


class Ended(Event):
    winners: list[Seat]
    reason: str


TableEvent = Started | Skipped | Left | Returned | ThrownOut | Ended


class Clock(Struct, frozen=True):
    ends_at: Millis
    length: Millis
    grace: Millis = 0
    pace: int = 1  # Extra time has made it this many times as long.

    def at_pace(self, pace: int, now: Millis) -> "Clock":
        """One that shrinks still leaves time to act in."""
        length = self.length // self.pace * pace
        ends_at = self.ends_at - self.length + length
        return Clock(
            max(ends_at, min(self.ends_at, now + LEAST_TIME_LEFT)), length, self.grace, pace
        )


class Staging(Struct, frozen=True):
    """When the pages show the latest move's moments. The table keeps it, and no game reads it."""

    seq: int  # Of the move's first event.
    prompt: int  # The state's, after the move.
    starts_at: Millis
    revealed_at: Millis
    acting: list[Seat] = []  # Whose decision it was, for a result.


class Remark(Struct, frozen=True):
    """One of the moon's lines."""

    occasion: str
    number: int
    seat: Seat | None


class Show(Struct, frozen=True, omit_defaults=True):
    """Moods and the moon's line, shown until `prompt` is over. The table keeps it."""

    prompt: int = 0
    delighted: list[Seat] = []
    crushed: list[Seat] = []
    runs: dict[Seat, int] = {}  # Good results in a row.
    trailed: list[Seat] = []  # Those who have been last, and have not led since.
    is_last_round: bool = False
    remark: Remark | None = None


class Seating(Struct, frozen=True):
    bots: tuple[bool, ...]
    first: Seat | None = None
    one_phone: bool = False
    paces: dict[Seat, int] = {}
    phones: dict[Seat, Seat] = {}
    team_count: int = 0
    teams: tuple[int, ...] = ()


class State(Struct, kw_only=True):
    seed: str
    turn: Seat
    bots: list[bool]
    left: list[bool]
    one_phone: bool
    chances: int = 0
    prompt: int = 0
    clock: Clock | None = None
    paused: bool = False
    ending: Ended | None = None
    turns_taken: int = 0
    had_a_turn: list[Seat] = []
    # Pauses, returns and the like. They are logged without being turns, so they have a limit.
    interruptions: int = 0
    absences: int = 0
    away: list[Seat] = []
    # For each seat with extra time, how many times as long its clocks run.
    paces: dict[Seat, int] = {}
    # For each friend on a shared phone, the first seat of that phone.
    phones: dict[Seat, Seat] = {}
    # The table's own cards that are still to come, the next one first.
    own_cards: list[int] = []
    thrown_out: list[int] = []
    staging: Staging | None = None
    show: Show | None = None
    # How many of the moon's lines for each occasion this evening has heard, if this match used any.
    remarks: dict[str, int] = {}
    team_count: int = 0
    teams: list[int] = []  # Each seat's, if there are any.

    @property
    def seats(self) -> range:
        return range(len(self.bots))

    @property
    def present(self) -> list[Seat]:
        return [seat for seat, has_left in enumerate(self.left) if not has_left]

    def chance(self) -> Random:
        """A fresh generator, decided by the secret seed and by how many came before it."""
        self.chances += 1
        return Random(f"{self.seed}:{self.chances}")

    def shuffled(self, cards: Sequence[Any]) -> list[Any]:
        return self.chance().sample(cards, len(cards))

    def sharing_a_phone_with(self, seat: Seat) -> list[Seat]:
        """The seat itself included."""
        if self.one_phone:
            return list(self.seats)
        phone = self.phones.get(seat, seat)
        return [phone, *(friend for friend, owner in self.phones.items() if owner == phone)]

    def clockwise_from(self, seat: Seat) -> list[Seat]:
        """Every seat in the order of play, starting with this one."""
        return [(seat + offset) % len(self.seats) for offset in self.seats]


StateT = TypeVar("StateT", bound=State)
CardT = TypeVar("CardT")


@dataclass
class Step(Generic[StateT, CardT]):
    """One move's work: a private copy of the state, and the events told so far."""

    state: StateT
    cards: Sequence[CardT]
    now: Millis
    events: list[Event] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def ask(self, seconds: float | None = None, grace: Millis = 0) -> None:
        """Move on to a new decision, against the clock if `seconds` is given."""
        self.state.prompt += 1
        self.set_clock(seconds, grace)

    def set_clock(self, seconds: float | None, grace: Millis = 0) -> None:
        length = round((seconds or 0) * 1000)
        self.state.clock = Clock(self.now + length, length, grace) if length else None

    def end(self, winners: list[Seat], reason: str) -> None:
        self.state.ending = Ended(winners, reason)
        self.tell(self.state.ending)
        self.ask()


def leaders(scores: dict[Seat, Any]) -> list[Seat]:
    """The seats that share the highest score."""
    best = max(scores.values())
    return [seat for seat, score in scores.items() if score == best]
