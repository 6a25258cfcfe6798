"""What a table holds of its evening and its club."""

from msgspec import Struct

from games.rules.base import Millis
from games.rules.evening import Entrant, Score
from games.rules.facts import Answer


class Highlight(Struct, frozen=True, omit_defaults=True):
    """A game's `Feat`, with the people and the words that it refers to."""

    match: int
    game: str
    kind: str
    count: int
    people: list[Entrant]
    # The card's words, by language. `{name}` in them stands for whoever it is `about`.
    card: dict[str, str] = {}
    about: Entrant | None = None
    quote: str = ""
    answer: Answer | None = None  # A fact's, so that no false one is passed on as true.
    # It has one of the table's own cards, or an answer about a person.
    is_private: bool = False
    writers: list[int] = []  # The players who may let it out.

    @property
    def id(self) -> str:
        return f"{self.match}-{self.kind}"


class Finale(Struct, frozen=True):
    starts_at: Millis
    highlights: list[Highlight]


class Evening(Struct, frozen=True, omit_defaults=True):
    """The current or the latest one. It is false before the table's first match."""

    id: int | None = None  # Given when it is first stored.
    begun: int = 0  # Matches.
    last_at: Millis = 0
    is_over: bool = False
    games: list[str] = []  # Of the finished matches.
    # None when they have to be read from the matches again.
    scores: list[Score] | None = []
    # Someone has been erased or merged during the match, so its seats no longer say who they were.
    is_muddled: bool = False
    finale: Finale | None = None
    has_run_its_plan: bool = False  # Its latest match was the last of a plan.
    # The seats at a club when it ended, which last only while their people are here.
    lingering: list[int] = []
    remarks: dict[str, int] = {}  # How many of its lines for each occasion the moon has said.

    def __bool__(self) -> bool:
        return self.begun > 0

    @property
    def is_open(self) -> bool:
        return self.begun > 0 and not self.is_over

    @property
    def is_tonight(self) -> bool:
        """After this, a seat that changes hands or name leaves the evening's record alone."""
        return self.is_open or self.finale is not None


class Club(Struct, frozen=True, omit_defaults=True):
    """It is false at an ordinary table. Its id is its table's."""

    name: str = ""
    owner_id: int | None = None
    members: list[int] = []  # The longest-standing first.
    season: int = 1

    def __bool__(self) -> bool:
        return self.owner_id is not None


class Credit(Struct, frozen=True):
    """Someone's points are to follow them to another identity, or to another name."""

    old: Entrant
    new: Entrant
    # The whole of the club's past, and not only the latest evening.
    for_good: bool = False
    # If given, only the seats that a friend played on this player's phone are meant.
    holder: int | None = None
