"""Who is at a table: those in its seats, those who wait, and those who have got up."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from accounts.models import Player
from games.models import Presence
from games.rules import characters
from games.rules.base import Millis, Seat


class Person(Struct, frozen=True):
    id: int
    name: str
    colour: int | None = None
    # Empty for a program that has not said.
    language: str = "en"
    other_languages: tuple[str, ...] = ()

    @property
    def languages(self) -> tuple[str, ...]:
        return (self.language, *self.other_languages) if self.language else ()

    @classmethod
    def of(cls, player: Player, language: str = "", *others: str) -> "Person":
        return cls(player.pk, str(player), player.colour, language, others)


class Arrival(Struct, frozen=True):
    """Someone waiting for the next game, asking to have a seat or a name back, or knocking."""

    person: Person
    claims_seat_id: int | None = None
    knocks: bool = False
    # The club's guest, or the friend from a shared phone, who they say that they are.
    claims_member: Person | None = None
    team: int | None = None

    @property
    def is_claim(self) -> bool:
        return self.claims_seat_id is not None or self.claims_member is not None

    @property
    def is_queued(self) -> bool:
        return not (self.is_claim or self.knocks)


News = Literal["removed", "claim_refused", "turned_away", "seat_claimed", "made_host", "admitted"]


class Note(Struct, frozen=True):
    """What one person has yet to be told."""

    player_id: int
    news: News


class Tally(Struct, frozen=True):
    """What waits for someone who has got up. `friend` is empty for the phone's owner."""

    holder_id: int
    friend: str
    wins: int
    # If they wrote cards. They sit down again under this id, so the cards are theirs once more.
    seat_id: int | None = None
    simple: bool = False
    # Only a friend's, since a phone's owner brings their own.
    avatar: str = ""
    language: str = ""

    @property
    def outlasts_the_evening(self) -> bool:
        return bool(self.seat_id or self.simple or self.avatar or self.language)


class Sitter(Struct, frozen=True):
    name: str
    colour: int
    player_id: int | None = None
    holder_id: int | None = None
    bot: bool = False
    left: bool = False
    wins: int = 0
    presence: str = Presence.GONE
    id: int | None = None
    language: str = ""
    avatar: str = ""
    typing: bool = False
    # How many times as long their clocks run.
    pace: int = 1
    extra_grace: Millis = 0
    # They sit this game out. While it is played they come last, and `place` is where they were.
    watching: bool = False
    place: int = 0
    # They watch by choice, and not for lack of room, so they go on watching in the next game.
    sits_out: bool = False
    team: int | None = None
    simple: bool = False  # Their phone shows the simple view.

    @property
    def is_person(self) -> bool:
        return self.holder_id is not None and not self.left

    @property
    def connected(self) -> bool:
        return self.bot or (self.is_person and self.presence == Presence.HERE)


class Roster(list[Sitter]):
    """A table's seats, with indexes that save a move from searching a crowd."""

    @cached_property
    def players(self) -> list[Sitter]:
        return [sitter for sitter in self if not sitter.watching]

    @cached_property
    def characters(self) -> list[str]:
        return characters.cast(self)

    @cached_property
    def willing(self) -> int:
        """How many would play if the game had room."""
        return sum(not sitter.sits_out for sitter in self)

    @cached_property
    def by_holder(self) -> dict[int | None, list[Seat]]:
        """Each phone's seats, even those that were left. The owner's comes first."""
        held: dict[int | None, list[Seat]] = {}
        for seat, sitter in sorted(enumerate(self), key=lambda each: each[1].player_id is None):
            if sitter.holder_id is not None:
                held.setdefault(sitter.holder_id, []).append(seat)
        return held

    @cached_property
    def held(self) -> dict[int | None, list[Seat]]:
        """As `by_holder`, without the seats that were left."""
        phones = self.by_holder.items()
        return {holder: [n for n in seats if not self[n].left] for holder, seats in phones}

    @cached_property
    def has_somebody_here(self) -> bool:
        return any(sitter.is_person and sitter.connected for sitter in self)

    @cached_property
    def absent(self) -> frozenset[Seat]:
        return frozenset(seat for seat, sitter in enumerate(self) if not sitter.connected)

    @cached_property
    def without_a_person(self) -> frozenset[Seat]:
        return frozenset(seat for seat, sitter in enumerate(self) if not sitter.is_person)

    @cached_property
    def languages(self) -> list[str]:
        phones = {sitter.player_id: sitter.language for sitter in self if sitter.player_id}
        return [
            sitter.language or phones.get(sitter.holder_id or 0, "") if sitter.is_person else ""
            for sitter in self
        ]
