"""A table at one version. Once stored, a snapshot is never altered, so threads can share it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal

import msgspec
from msgspec import Struct

from games.models import Status
from games.registry import GAMES, most_seats
from games.rules import engine
from games.rules.base import MOST_LISTED, Millis, Options, Seat, Staging, State
from games.rules.facts import Answer
from games.rules.game import AnyGame, Award
from games.rules.programme import Course
from games.rules.views import StoredEvent, Views
from games.rules.wordings import Translation, Viewer
from games.storage.occasions import Club, Evening
from games.storage.people import Arrival, Note, Person, Roster, Sitter, Tally

# A restore adds this to each table's counters: more than a table can count while it is restored.
HEAD_START = 10_000
RECENT_EVENTS = 30
# The seats that a table can have beyond the largest game's, for those who sit out.
SPARE_SEATS = 30
# All that an ordinary move changes in a table, apart from its match.
MOVED = ("version", "prompt", "seq", "asked_at", "changed_at", "due_at")


class Written(Struct, frozen=True, omit_defaults=True):
    """A card written in the lobby. A fact has an `answer`, and a dare a `kind`."""

    id: int
    seat_id: int
    text: str
    language: str
    answer: Answer | None = None
    kind: Literal["challenge", "social"] | None = None
    dealt: bool = False
    kept: bool = False  # In its writer's pack.
    note: str = ""
    translations: dict[str, Translation] = {}
    # Its seat was claimed, so whoever holds that now may not be its writer.
    sealed: bool = False

    @property
    def words(self) -> list[str]:
        translated = [
            part for each in self.translations.values() for part in (each.text, each.note)
        ]
        return [self.text, self.note, *translated]

    @property
    def is_readable(self) -> bool:
        return self.dealt or not self.sealed

    @property
    def card_kind(self) -> str:
        return "fact" if self.answer else "dare"


class Choice(Struct, frozen=True):
    """How a game was set up when the table last turned from it to another."""

    game: str
    preset: str
    options: dict[str, Any]
    packs: list[int]
    private_packs: list[int]
    leave_out: list[str]
    topics: list[str] = []


class LiveMatch(Struct):
    id: int | None
    cards: Sequence[Any]
    state: State
    views: Views
    move_count: int
    moved_at: Millis
    events: list[StoredEvent]
    awards: list[Award] = []
    # It began with a registered player in every seat.
    rated: bool = False


class Snapshot(Struct, weakref=True, kw_only=True):
    id: int | None = None
    code: str
    version: int = 0
    prompt: int = 0
    seq: int = 0
    status: str = Status.LOBBY
    host_id: int | None = None

    game: str
    preset: str = "party"
    options: dict[str, Any] = {}
    packs: list[int] = []
    private_packs: list[int] = []
    leave_out: list[str] = []
    topics: list[str] = []
    choices: list[Choice] = []
    first_seat_id: int | None = None

    locked: bool = False
    one_phone: bool = False
    hide_code: bool = False
    turn_seconds: int = 0
    paused: bool = False
    arrivals: list[Arrival] = []
    notes: list[Note] = []
    tallies: list[Tally] = []
    family: bool = False
    writing: bool = True
    written: list[Written] = []
    taught: list[str] = []
    teaching_until: Millis | None = None
    has_pages: bool = False
    clean_names: bool = False
    teams: list[str] = []
    deputy_seat_id: int | None = None
    # The screens show the standings for as long as this is the table's prompt.
    standings_prompt: int | None = None

    evening: Evening = Evening()
    plan: list[Course] = []  # The games that are still to come.
    club: Club = Club()

    asked_at: Millis = 0
    changed_at: Millis = 0
    due_at: Millis | None = None

    seats: list[Sitter] = []
    match: LiveMatch | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def typed_options(self) -> Options:
        return msgspec.convert(self.options, self.rules.options_type)

    @property
    def current_options(self) -> Options:
        """Those of the match or, in the lobby, those that the next match would have."""
        state: Any = self.match and self.match.state
        return state.options if state else self.options_in_play

    @property
    def options_in_play(self) -> Options:
        """With whatever follows the host's language settled."""
        hosts = (sitter.language for sitter in self.seats if sitter.player_id == self.host_id)
        return self.rules.settled(self.typed_options, next(hosts, ""))

    @property
    def gap_language(self) -> str:
        """A match keeps the language that it began in, whoever hosts it later."""
        return self.rules.gap_language(self.current_options)

    @property
    def running(self) -> LiveMatch | None:
        return self.match if self.status == Status.PLAYING else None

    def has_only_moved_since(self, before: "Snapshot") -> bool:
        """Whether the same match is running in both, and nothing else about the table differs."""
        match, earlier = self.running, before.match
        return bool(
            match and earlier and match.id == earlier.id and unmoved(self) == unmoved(before)
        )

    @property
    def staging(self) -> Staging | None:
        return self.match.state.staging if self.match else None

    @property
    def host(self) -> Seat | None:
        return self.seat_of(self.host_id)

    @property
    def roster(self) -> Roster:
        """A list of seats is replaced and never altered, so its indexes last as long as it does."""
        if not isinstance(seats := self.seats, Roster):
            seats = self.seats = Roster(seats)
        return seats

    @property
    def players(self) -> list[Sitter]:
        return self.roster.players

    @property
    def is_crowded(self) -> bool:
        return len(self.seats) > MOST_LISTED and self.roster.willing > MOST_LISTED

    @property
    def is_clean(self) -> bool:
        """Whether games, calls and cards go by their clean names."""
        return self.family or self.clean_names

    @property
    def is_host_paced(self) -> bool:
        return self.rules.is_host_paced(self.current_options)

    @property
    def is_in_order(self) -> bool:
        return self.rules.is_in_order(self.current_options)

    @property
    def teams_in_play(self) -> list[str]:
        return self.teams if self.rules.plays_in_teams else []

    @property
    def shows_standings(self) -> bool:
        return self.standings_prompt == self.prompt and self.running is not None

    @property
    def deputy(self) -> Seat | None:
        seat = self.seat_with_id(self.deputy_seat_id) if self.deputy_seat_id else None
        return None if seat is None or self.seats[seat].left or seat == self.host else seat

    @property
    def queue(self) -> list[Person]:
        return [arrival.person for arrival in self.arrivals if arrival.is_queued]

    @property
    def knocking(self) -> list[Person]:
        return [arrival.person for arrival in self.arrivals if arrival.knocks]

    @property
    def has_room(self) -> bool:
        """A table that has outgrown its game takes more, to watch or to be picked."""
        return self.rules.max_players != self.roster.willing and self.has_a_spare_seat

    @property
    def has_a_spare_seat(self) -> bool:
        return self.roster.willing < most_seats() > len(self.seats) - SPARE_SEATS

    @property
    def takes_latecomers(self) -> bool:
        if not (self.running and self.rules.takes_latecomers) or self.one_phone:
            return False
        return len(self.players) < self.rules.max_players and self.has_a_spare_seat

    @property
    def languages(self) -> list[str]:
        """Each seat's, or "" where it is not known."""
        return self.roster.languages

    def viewer(self, languages: Sequence[str]) -> Viewer:
        assert self.match
        return Viewer(self.match.cards, languages, self.languages)

    def view_in(self, languages: Sequence[str], seat: Seat | None) -> Any:
        """What a seat may see, with its cards in these languages."""
        assert self.match
        view = self.match.views.for_seat(seat)
        if not self.rules.card_kind:
            return view
        names = [sitter.name for sitter in self.seats]
        return self.rules.in_words(view, Viewer(self.match.cards, languages, self.languages, names))

    def seats_held_by(self, player_id: int | None) -> list[Seat]:
        """The player's own seat comes first."""
        return [*self.roster.held.get(player_id, ())]

    def seats_played_by(self, player_id: int | None) -> list[Seat]:
        return [seat for seat in self.seats_held_by(player_id) if not self.seats[seat].watching]

    def cards_written_by(self, seat: Seat) -> list[Written]:
        """Those still to be dealt, of the kind that this game plays."""
        wanted = (self.seats[seat].id, self.rules.card_kind, False)
        return [
            card for card in self.written if (card.seat_id, card.card_kind, card.dealt) == wanted
        ]

    def arrival_of(self, player_id: int | None) -> Arrival | None:
        return next((each for each in self.arrivals if each.person.id == player_id), None)

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next(iter(self.seats_held_by(player_id)), None)

    def seats_left_by(self, player_id: int | None) -> list[Seat]:
        return sorted(n for n in self.roster.by_holder.get(player_id, ()) if self.seats[n].left)

    def seat_with_id(self, seat_id: int | None) -> Seat | None:
        return next((n for n, sitter in enumerate(self.seats) if sitter.id == seat_id), None)

    def is_bot(self, seat: Seat) -> bool:
        if self.running and not self.seats[seat].watching:
            return engine.is_bot(self.rules, self.running.state, seat)
        return self.seats[seat].bot


unmoved = attrgetter(
    *(name for name in Snapshot.__struct_fields__ if name not in (*MOVED, "match"))
)
