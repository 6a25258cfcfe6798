"""What templates are given. It is built from views alone, for live play and replays alike."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from games.rules.base import MOST_LISTED, Move, Seat, Show
from games.rules.characters import cast
from games.rules.game import AnyGame, Award
from games.rules.standings import Standings
from games.rules.views import StoredEvent
from games.rules.wordings import Viewer
from games.screen.templates import command
from games.storage.people import Sitter


class Label(Struct, frozen=True):
    """A seat as it is shown."""

    seat: Seat
    sitter: Sitter
    name: Markup
    is_host: bool
    character: str
    twin: int  # Their number among those of one name, or else 0.

    @property
    def plain_name(self) -> str:
        """For where there can be no markup. It is isolated, as `name` is."""
        return f"\u2068{self.sitter.name}\u2069" + (f" ({self.twin})" if self.twin else "")


def labels_for(
    sitters: Sequence[Sitter], host: Seat | None = None, characters: Sequence[str] = ()
) -> list[Label]:
    names, characters = [sitter.name.casefold() for sitter in sitters], characters or cast(sitters)
    namesakes, met, labels = Counter(names), Counter[str](), []
    for seat, (sitter, name) in enumerate(zip(sitters, names, strict=True)):
        met[name] += 1
        twin = met[name] if namesakes[name] > 1 else 0
        shown = shown_name(sitter.name, sitter.colour, twin)
        labels.append(Label(seat, sitter, shown, seat == host, characters[seat], twin))
    return labels


@lru_cache(maxsize=4096)
def shown_name(name: str, colour: int, twin: int) -> Markup:
    # Isolated, so that a right-to-left name leaves the sentence around it in order.
    shown = Markup("<bdi>{}</bdi>").format(name)
    return (
        shown + Markup('<span class="twin c{}">{}</span>').format(colour, twin) if twin else shown
    )


class Result(Struct, frozen=True):
    standings: Standings
    reason: str
    awards: list[Award]


class Wordings:
    """One view, worded again in each other language that its cards have."""

    def __init__(
        self, word: Callable[[], dict[str, Any]] = dict, beside: Sequence[str] = ()
    ) -> None:
        """The languages `beside` are always on show. The rest are a tap away."""
        self.word, self.beside = word, beside

    @cached_property
    def views(self) -> dict[str, Any]:
        """Most drawings never ask."""
        return self.word()

    def of(self, part: str, shown: Any) -> list[Any]:
        """That field of each view, where it has a wording of its own that is not the one shown."""
        parts = ((code, getattr(view, part)) for code, view in self.views.items())
        return [it for code, it in parts if it and it.language == code != shown.language]

    def shown_beside(self, part: str, shown: Any) -> list[Any]:
        return [other for other in self.of(part, shown) if other.language in self.beside]


def worded(
    rules: AnyGame, view: Any, viewer: Viewer, beside: Sequence[str] = ()
) -> tuple[Any, Wordings]:
    if not rules.card_kind:
        return view, NO_WORDINGS

    def in_the_others() -> dict[str, Any]:
        others = sorted(viewer.on_offer - set(viewer.languages[:1]))
        return {code: rules.in_words(view, Viewer(viewer.cards, [code])) for code in others}

    return rules.in_words(view, viewer), Wordings(in_the_others, beside)


NO_WORDINGS = Wordings()


class Scene(Struct, frozen=True):
    """The public side of a match."""

    game: str
    labels: list[Label]
    view: Any
    waiting: list[Seat]
    events: list[StoredEvent]
    result: Result | None = None
    one_phone: bool = False
    wordings: Wordings = NO_WORDINGS
    watchers: Sequence[Label] = ()
    teams: Sequence[str] = ()
    is_host_paced: bool = False
    is_in_order: bool = False
    shows_standings: bool = False
    # It is for a phone in a crowd, which is not told what the others are doing.
    for_guests: bool = False
    show: Show | None = None

    @property
    def is_crowded(self) -> bool:
        return len(self.labels) > MOST_LISTED

    @property
    def is_a_quiz(self) -> bool:
        return bool(self.teams) or self.is_host_paced or self.is_in_order

    def name(self, seat: Seat) -> Markup:
        return self.labels[seat].name

    def mood(self, seat: Seat) -> str:
        if (show := self.show) is None:
            return ""
        return "delighted" if seat in show.delighted else "crushed" if seat in show.crushed else ""

    def teams_of(self, seats: Iterable[Seat]) -> list[int]:
        return sorted({self.labels[seat].sitter.team or 0 for seat in seats if self.teams})

    @property
    def people_waited_for(self) -> list[Seat]:
        return [seat for seat in self.waiting if not self.labels[seat].sitter.bot]

    def events_since(self, seq: int) -> list[StoredEvent]:
        return self.events[bisect_left(self.events, seq, key=itemgetter("seq")) :]

    def latest(self, *kinds: str) -> StoredEvent | None:
        return next((event for event in reversed(self.events) if event["type"] in kinds), None)


class SeatScene(Struct, frozen=True):
    """One seat's private side."""

    seat: Seat
    view: Any
    moves: Sequence[Move] = ()
    asides: Sequence[Move] = ()
    # Set when the phone is shared. A cover closes again whenever this changes.
    cover: int | None = None
    wordings: Wordings = NO_WORDINGS
    typed_moves: Collection[str] = ()
    is_simple: bool = False

    def offered(self, kind: str) -> list[Move]:
        return [move for move in (*self.moves, *self.asides) if move.__struct_config__.tag == kind]

    def moves_by(self, field: str) -> dict[Any, list[Move]]:
        groups = defaultdict(list)
        for move in self.moves:
            groups[getattr(move, field)].append(move)
        return groups

    def asides_by(self, field: str) -> dict[Any, Move]:
        return {getattr(aside, field): aside for aside in self.asides}

    def send(self, move: Move) -> Markup:
        return sending("aside" if move in self.asides else "move", self.seat, move)

    def send_typed(self, kind: str) -> Markup:
        """For a form, to which static/js/typed-moves.js adds the `text` of its field."""
        return command("move", seat=self.seat, move={"type": kind})


@lru_cache(maxsize=4096)
def sending(kind: str, seat: Seat, move: Move) -> Markup:
    return command(kind, seat=seat, move=move)
