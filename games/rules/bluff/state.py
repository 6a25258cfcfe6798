"""What a game of Bluff is made of."""

from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.rules import base
from games.rules.base import Event, Move, Seat, TypedMove
from games.rules.own_cards import Own

Phase = Literal["write", "pick", "reveal", "over"]
Language = Literal["en", "fr", "ar"]
BLANK, NAME = "___", "{name}"


class Options(base.Options, frozen=True):
    rounds: Annotated[int, Meta(ge=2, le=24)]
    write_seconds: Annotated[int, Meta(ge=15, le=180)]
    pick_seconds: Annotated[int, Meta(ge=10, le=120)]
    about_us: bool = True
    language: Language | None = None  # None is the host's.


class Wording(Struct, frozen=True, omit_defaults=True):
    text: str
    note: str = ""
    gap: str = ""
    decoys: tuple[str, ...] = ()


class Card(Wording, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    """A true fact with a gap, or a question about a player, whose gap is the `BLANK` itself."""

    id: int
    language: str
    source: str = ""
    translations: dict[str, Wording] = {}
    own: Own | None = None

    @property
    def is_question(self) -> bool:
        return self.id < 0

    @cached_property
    def gapped(self) -> dict[str, Wording]:
        """The wordings that have a gap, by language."""
        wordings = {self.language: self, **self.translations}
        return {language: words for language, words in wordings.items() if words.gap}


class Choice(Struct):
    text: str
    true: bool
    writers: list[Seat]
    picked_by: list[Seat]
    liked_by: list[Seat]


class Reveal(Struct):
    card: int
    subject: Seat | None
    choices: list[Choice]
    gains: list[int]


class State(base.State, kw_only=True):
    options: Options
    phase: Phase = "write"
    number: int = 0
    rounds: int = 0
    # The cards still to come, the next one first.
    facts: list[int] = []
    questions: list[int] = []
    heard: list[int] = []
    subjects: list[Seat] = []  # Of every round so far that was about someone.
    truths: dict[int, tuple[Seat, str]] = {}  # What each question's subject answered.
    scores: list[int] = []
    fooled: list[int] = []
    last: Reveal | None = None

    card: int | None = None
    subject: Seat | None = None
    # What each seat wrote, as it is shown. The subject's is the truth.
    written: dict[Seat, str] = {}
    wrote_the_truth: list[Seat] = []
    left_behind: list[str] = []  # What leavers wrote in this round. It is among no choices.
    choices: list[Choice] = []
    hunches: dict[Seat, int] = {}
    ready: list[Seat] = []  # Those who have tapped Next.

    @property
    def language(self) -> str:
        return self.options.language or "en"

    @property
    def done(self) -> list[Seat]:
        """Those who have made this step's move."""
        if self.phase == "pick":
            return sorted(chain.from_iterable(map(attrgetter("picked_by"), self.choices)))
        return sorted(self.written if self.phase == "write" else set(self.ready))

    def takes_part(self, seat: Seat) -> bool:
        """Whether the seat has a move to make in this step."""
        if self.left[seat] or self.phase == "over":
            return False
        if self.bots[seat]:
            return self.subject is None and self.phase != "reveal"
        return (self.phase, seat) != ("pick", self.subject)

    def open_to(self, seat: Seat) -> list[int]:
        """The choices that the seat did not write."""
        return [n for n, choice in enumerate(self.choices) if seat not in choice.writers]

    def has_liked(self, seat: Seat) -> bool:
        return seat in chain.from_iterable(map(attrgetter("liked_by"), self.choices))

    def merit(self, seat: Seat) -> tuple[int, int]:
        return self.scores[seat], self.fooled[seat]


Step = base.Step[State, Card]


class Write(TypedMove, frozen=True): ...


class Pass(Move, frozen=True): ...


class Pick(Move, frozen=True):
    choice: int


class Like(Move, frozen=True):
    choice: int


class Next(Move, frozen=True): ...


class Asked(Event):
    number: int
    subject: Seat | None


class Wrote(Event):
    """Only that the answer is in, whether it was typed or given."""

    seat: Seat


class Picked(Event):
    """Only that the pick was made."""

    seat: Seat


class NoTruth(Event):
    """The round about this seat gives way to a fact."""

    seat: Seat


class Revealed(Event):
    number: int
    card: int
    subject: Seat | None
    choices: list[Choice]
    bots: list[Seat] = []
