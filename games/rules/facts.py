"""What every game of facts shares: the card, the two calls, the bet and the faces."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.rules.base import Event, Move, Seat
from games.rules.own_cards import Own
from games.rules.wordings import Translation, Viewer

RevealedT = TypeVar("RevealedT", bound=Struct)
Answer = Literal["no_bull", "bullshit"]
Face = Literal["nod", "swear", "blank", "smirk", "scoff"]

ANSWERS: tuple[Answer, ...] = ("no_bull", "bullshit")
MAX_BET = 3
# Where everyone calls every fact, so that they can bet from the first.
STARTING_CARDS = 3
# A smaller bet that was lost is no highlight of an evening.
REMARKABLE_BET = 2
# What each face suggests.
FACES: dict[Face, Answer | None] = {
    "nod": "no_bull",
    "swear": "no_bull",
    "blank": None,
    "smirk": "bullshit",
    "scoff": "bullshit",
}


class Fact(Struct, frozen=True, omit_defaults=True):
    id: int | None
    text: str
    answer: Answer
    note: str = ""
    topic: str = ""
    difficulty: str = ""
    language: str = ""
    heard_before: bool = False
    source: str = ""
    translations: dict[str, Translation] = {}
    own: Own | None = None


class Call(Move, frozen=True):
    call: Answer
    bet: int


class Hint(Move, frozen=True):
    face: Face


class Hinted(Event):
    seat: Seat
    face: Face


def bets_for(cards: int) -> range:
    return range(min(MAX_BET, cards) + 1)


def winnings(right: bool, bet: int) -> int:
    return 1 + bet if right else -bet


def count_call(
    figures: Counter[str], right: bool, bet: int, topic: str, difficulty: str, times: int = 1
) -> None:
    for group in ("", f":topic:{topic}", f":difficulty:{difficulty}"):
        figures[f"calls{group}"] += times
        figures[f"right{group}"] += right * times
    figures["bets_won" if right else "bets_lost"] += bet * times


def revealed_in_words(shown: RevealedT, card: int, viewer: Viewer) -> RevealedT:
    (language, words), source = viewer.wording(card), viewer.cards[card].source
    return replace(shown, text=words.text, note=words.note, language=language, source=source)


def without_bets(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if not (isinstance(move, Call) and move.bet)]
