"""What a game writes: its declarations and its hooks. `engine` runs them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from games.rules.base import CardT, Event, Millis, Move, Options, Seat, StateT, Step, TypedMove
from games.rules.figures import Figures
from games.rules.own_cards import all_but, own_of
from games.rules.standings import TeamStanding
from games.rules.wordings import Viewer

ViewT = TypeVar("ViewT", bound=Struct)


class Need(NamedTuple):
    """How many cards of one deck a game needs."""

    fewest: int
    full: int


class CardPlay(NamedTuple):
    """How a frozen card fared with a person."""

    card: int
    outcome: str
    bet: int = 0


class Marks(NamedTuple):
    """For one frozen card, whether each seat that answered it was right."""

    card: int
    right: dict[Seat, bool]


class Verdict(NamedTuple):
    """For whom a result went well, and for whom badly."""

    right: Sequence[Seat] = ()
    wrong: Sequence[Seat] = ()


class Unsaid(NamedTuple):
    """What players typed, to be struck from the log of moves."""

    texts: Collection[str]
    since: str  # The type of the event before which none of it was typed.


class Eraser(Protocol):
    """Strikes what some players typed about themselves from a match's JSON, in place."""

    def strike_state(self, state: dict[str, Any]) -> None: ...

    def strike_views(self, views: dict[str, Any]) -> None: ...

    def strike_event(self, event: dict[str, Any]) -> None: ...

    def gives_it_away(self, typed: str, views_before: dict[str, Any]) -> bool:
        """Whether another player's typed move says the same."""


class Feat(NamedTuple):
    """Something remarkable in a match. The best of each `kind` is a highlight of the evening."""

    kind: str
    size: int  # More is better.
    seats: Sequence[Seat] = ()
    card: int | None = None
    quote: str = ""  # What those seats typed.
    about: Seat | None = None


class Award(Struct, frozen=True):
    name: str
    seat: Seat
    count: int


class Game(ABC, Generic[StateT, ViewT, CardT]):
    slug: ClassVar[str]
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 8
    presets: ClassVar[Mapping[str, Options]]
    # What it deals from packs: "fact" or "dare". None when the cards belong to the rules.
    card_kind: ClassVar[str | None] = None
    # Deck name to its need. Facts come six to a card in `red`, `blue` and `green`, or singly in
    # `facts`. Dares come in `challenge`, `social` and `battle`.
    needs: ClassVar[Mapping[str, Need]] = {}
    # Award name to the figure of `stats` that earns it.
    award_figures: ClassVar[Mapping[str, str]] = {}
    # The least that is worth boasting of, for the awards that one is too few for.
    award_minimums: ClassVar[Mapping[str, int]] = {}
    # Figures of which a player's record keeps the lowest, where others add up.
    lowest_figures: ClassVar[Collection[str]] = ()
    # Figures that are about another player, and are named `figure:<their seat>`.
    opponent_figures: ClassVar[Collection[str]] = ()
    bots_replace_leavers: ClassVar[bool] = True
    # Whether `deal` takes the table's own cards, in the deck `own`. If not, nobody can write any,
    # and private packs are dealt as any other.
    plays_own_cards: ClassVar[bool] = False
    # Whether it has clocks with a grace, which a slow link makes longer.
    minds_slow_links: ClassVar[bool] = False
    # What the lobby's "short" and "normal" change in the `party` preset. "full" is the rulebook.
    lengths: ClassVar[Mapping[str, Mapping[str, Any]]] = {"normal": {}}
    # For each length, the minutes at the smallest table and at eight. See benchmarks/lengths.py.
    minutes: ClassVar[Mapping[str, tuple[float, float]]] = {}

    # Whether it has `welcome`, `team_standings`, and screens for a crowd.
    takes_latecomers: ClassVar[bool] = False
    plays_in_teams: ClassVar[bool] = False
    suits_a_crowd: ClassVar[bool] = False
    # What a quiz night changes in the `party` preset, in the game that is to run one.
    quiz_options: ClassVar[Mapping[str, Any]] = {}
    # If `stats`, `feats`, `marks` and `card_plays` read only one type of event, its name. The rest
    # of a crowd's long log is then left unread.
    summed_event: ClassVar[str] = ""
    # The most characters in the `text` of a typed move.
    longest_text: ClassVar[int] = 40

    state_type: type[StateT]
    view_type: type[ViewT]
    card_type: ClassVar[Any] = None
    move_type: ClassVar[Any]
    aside_type: ClassVar[Any] = None
    event_type: ClassVar[Any]

    @property
    def options_type(self) -> type[Options]:
        return type(self.presets["rulebook"])

    @property
    def plays_written_cards(self) -> bool:
        """Whether its own cards include those written in the lobby."""
        return self.plays_own_cards

    # Setting up

    def settled(self, options: Any, host_language: str) -> Any:
        """The options to play by, where some are left to the host's language."""
        return options

    def gap_language(self, options: Any) -> str:
        """If it deals only facts that have a gap: the one language in which gaps are filled."""
        return ""

    def size(self, options: Any, players: int) -> int | None:
        """A number that the playing time grows in step with, to time a host's own house rules."""
        return None

    def wanted(self, options: Any, players: int) -> dict[str, int]:
        """The cards per deck that these options ask for."""
        return {deck: need.full for deck, need in self.needs.items()}

    def dealt(self, options: Any, players: int, supply: Mapping[str, int]) -> dict[str, int]:
        """The cards per deck that a supply of this size will give."""
        wanted = self.wanted(options, players)
        return {deck: min(count, supply.get(deck, 0)) for deck, count in wanted.items()}

    def room_for_own_cards(self, options: Any, supply: Mapping[str, int]) -> int | None:
        """None where that depends on how the game goes."""
        return None

    def can_deal(self, supply: Mapping[str, int]) -> bool:
        return all(supply.get(deck, 0) >= need.fewest for deck, need in self.needs.items())

    def is_host_paced(self, options: Any) -> bool:
        """Whether only the host's skip moves the game on."""
        return False

    def is_in_order(self, options: Any) -> bool:
        """Whether `deal` is given only the chosen private packs' cards, in their owners' order."""
        return False

    def avoids_seen_cards(self, options: Any) -> bool:
        return True

    def deal(
        self, options: Any, players: int, supply: list[Any], seen: Collection[int], chance: Random
    ) -> list[CardT]:
        """Pick the cards to freeze. `seen` holds the ids that these people have met before."""
        return []

    def deal_built_in(
        self, options: Any, met: Iterable[int], for_children: bool, chance: Random
    ) -> list[CardT]:
        """Cards of its own, to freeze after those from packs. Their ids are negative.

        `met` gives the ids that have been revealed at this table, the latest last.
        """
        return []

    @abstractmethod
    def begin(self, step: Step[StateT, CardT]) -> None:
        """Lay out the cards and open the first turn."""

    # Playing

    @abstractmethod
    def moves(self, state: StateT, seat: Seat) -> Sequence[Move]: ...

    def typed_moves(self, state: StateT, seat: Seat) -> Sequence[type[TypedMove]]:
        """Those that the seat may make with a text of its own. `moves` must offer a way without."""
        return []

    def as_shown(self, text: str) -> str:
        """A typed move's text as the other players will read it."""
        return text

    def says_something(self, text: str) -> bool:
        return bool(text.strip())

    def asides(self, state: StateT, seat: Seat) -> Sequence[Move]:
        return []

    @abstractmethod
    def play(self, step: Step[StateT, CardT], seat: Seat, move: Any) -> None: ...

    @abstractmethod
    def skip(self, step: Step[StateT, CardT]) -> None: ...

    def timeout(self, step: Step[StateT, CardT], away: Collection[Seat]) -> None:
        self.skip(step)

    def leave(self, step: Step[StateT, CardT], seat: Seat) -> None:
        """Nothing need change when a bot takes the seat."""

    def welcome(self, step: Step[StateT, CardT], seat: Seat, wrote: Collection[int]) -> None:
        """Deal a latecomer in. `wrote` holds the frozen cards that are theirs."""

    def withdraw(self, step: Step[StateT, CardT], ids: Collection[int]) -> None:
        step.state.own_cards = all_but(ids, step.state.own_cards, step.cards)

    def card_to_throw_out(self, state: StateT) -> int | None:
        """The frozen card in play, in a game that can `throw_out`."""
        return None

    def throw_out(self, step: Step[StateT, CardT]) -> None:
        """Go on without that card, at no cost to anyone."""

    def unsaid_if_thrown_out(self, state: StateT) -> Unsaid | None:
        return None

    def eraser(self, state: StateT, seats: Collection[Seat]) -> Eraser | None:
        """For what these seats typed about their own players, which goes with their accounts."""
        return None

    def passed_over_if_away(self, state: StateT) -> Sequence[Seat]:
        """The table keeps `state.away` up to date for these seats, and then calls `absence`."""
        return ()

    def absence(self, step: Step[StateT, CardT]) -> None:
        """Stop waiting for whoever is away."""

    def restart_clock(self, step: Step[StateT, CardT]) -> None:
        if clock := step.state.clock:
            step.set_clock(clock.length / clock.pace / 1000, clock.grace)

    def on_turn(self, state: StateT) -> Seat:
        """Whose turn a skip would end."""
        return state.turn

    def heeds_turn_timer(self, state: StateT) -> bool:
        """Whether the host's timer may skip this moment, if it has no clock of its own."""
        return True

    def waiting_for(self, state: StateT) -> list[Seat]:
        return [] if state.ending else [state.turn]

    def everyone_has_played(self, state: StateT) -> bool:
        return all(seat in state.had_a_turn or state.left[seat] for seat in state.seats)

    # Seeing

    @abstractmethod
    def public_view(self, state: StateT, cards: Sequence[CardT]) -> ViewT: ...

    @abstractmethod
    def secrets(self, state: StateT, cards: Sequence[CardT], seat: Seat) -> dict[str, Any]:
        """The fields of the view that differ for this seat."""

    def in_words(self, view: ViewT, viewer: Viewer) -> ViewT:
        """A copy of the view, with the viewer's words for the cards that it refers to."""
        return view

    def is_private(self, card: Any) -> bool:
        """Whether a link to a match or a recap leaves out this card, and what was said of it."""
        return own_of(card) is not None

    def for_a_link(self, view: ViewT, private: Collection[int]) -> ViewT:
        """The public view, without any words that it holds itself for the `private` cards."""
        return view

    def reveal_time(self, event: Event) -> Millis:
        """How long the pages show nothing but this event's moment. Clocks and bots wait for it."""
        return 0

    def verdict(self, event: Event) -> Verdict | None:
        """What the characters react to, and the moon remarks on."""
        return None

    def is_last_round(self, state: StateT) -> bool:
        return False

    def simple_moves(self, view: ViewT, seat: Seat, moves: Sequence[Any]) -> Sequence[Move]:
        """The few of a seat's moves that the simple view offers. It offers no asides."""
        return moves

    def corner(self, view: ViewT, seat: Seat) -> Any:
        """The part of the public view that lies in front of a seat."""
        return view

    def steady_part(self, view: ViewT) -> object:
        """All of the public view that the headline, the stage and the controls show, in a game
        where most moves change only the mover's seat. With None, they are always drawn again."""
        return None

    def idle_part(self, view: ViewT, seat: Seat) -> object:
        """All of the public view that decides a seat's controls while it is not waited for. With
        None, they are drawn again after every move."""
        return None

    def gist(self, view: ViewT) -> object:
        """What every phone in a crowd shows of the view. Other changes go to whom they concern."""
        return view

    def score(self, view: ViewT, seat: Seat) -> int | None:
        """The number that a match's chart follows, if the game has one."""
        return None

    def revealed(self, state: StateT) -> Sequence[int]:
        """The frozen cards that the table has seen whole, the latest last."""
        return ()

    def in_play(self, state: StateT) -> Sequence[int]:
        """The frozen cards that a view needs, beyond those revealed."""
        return ()

    # Summing up

    @abstractmethod
    def merit(self, state: StateT, seat: Seat) -> tuple[int, ...]:
        """Orders the seats that did not win. More is better."""

    def team_standings(self, state: StateT) -> Sequence[TeamStanding]:
        return ()

    def own_places(self, view: ViewT) -> Sequence[int]:
        """Each seat's place apart from its team, in a game that `plays_in_teams`."""
        return ()

    def team_places(self, view: ViewT) -> Sequence[int]:
        return ()

    def marks(self, events: Iterable[Event]) -> list[Marks]:
        """For the results sheet, in a game where everyone answers every card."""
        return []

    def stats(self, events: Iterable[Event], players: int) -> Figures:
        """Each seat's figures for one match."""
        return [Counter() for _ in range(players)]

    def feats(self, events: Sequence[Event]) -> list[Feat]:
        """Only those that are remarkable."""
        return []

    def words_to_remember(self, card: Any) -> dict[str, str]:
        """A card as a highlight shows it, by language, its own first."""
        translations = getattr(card, "translations", {})
        translated = {language: words.text for language, words in translations.items()}
        return {getattr(card, "language", ""): card.text, **translated}

    def card_plays(self, events: Iterable[Event]) -> list[CardPlay]:
        return []


AnyGame = Game[Any, Any, Any]


def is_from_a_pack(card: Any) -> bool:
    """One that was written in the lobby has no id, and a game's built-in one a negative id."""
    return (card.id or 0) > 0
