"""What a seat may see of a game of Blitz."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.base import Seat
from games.rules.blitz.state import CallMade, Phase, Reveal, State
from games.rules.facts import Answer, Face, Fact, revealed_in_words
from games.rules.standings import TeamStanding
from games.rules.wordings import Viewer


class FactAsked(Struct):
    text: str
    language: str
    writer: Seat | None
    card: int
    own: bool


class FactRevealed(Struct):
    text: str
    answer: Answer
    note: str
    writer: Seat | None
    calls: list[CallMade]
    language: str
    source: str
    card: int
    own: bool
    face: Face | None
    gains: list[int]
    places_before: list[int]

    def call_of(self, seat: Seat) -> CallMade | None:
        """The calls are in the order of their seats."""
        n = bisect_left(self.calls, seat, key=lambda made: made.seat)
        return next((made for made in self.calls[n : n + 1] if made.seat == seat), None)

    def side(self, call: Answer) -> list[CallMade]:
        return [made for made in self.calls if made.call == call]

    @property
    def fooled(self) -> list[Seat]:
        return [made.seat for made in self.calls if made.call != self.answer]

    @property
    def alone(self) -> Seat | None:
        return alone_in_being_right(self.calls, self.answer)

    @property
    def biggest_bets(self) -> list[CallMade]:
        most = max((made.bet for made in self.calls), default=0)
        return [made for made in self.calls if made.bet == most > 1]


class BlitzView(Struct, omit_defaults=True):
    phase: Phase
    number: int
    of: int
    cards: list[int]
    right: list[int]
    places: list[int]
    called: list[Seat]
    ready: list[Seat]
    fact: FactAsked | None
    face: Face | None
    last: FactRevealed | None
    # In the table's order. Matches from before there were teams have no such list.
    teams: list[TeamStanding] | None = None
    mine: CallMade | None = None  # This seat's own call.
    hunch: Answer | None = None  # Only a bot has one.

    @property
    def ranking(self) -> list[Seat]:
        return sorted(range(len(self.places)), key=self.places.__getitem__)

    @property
    def team_ranking(self) -> list[int]:
        teams = self.teams or []
        ranked = (team for team, standing in enumerate(teams) if not standing.empty)
        return sorted(ranked, key=lambda team: teams[team].place)


def gist(view: BlitzView) -> object:
    return view.phase, view.number, view.of, view.fact, view.face


class Corner(Struct):
    cards: int
    has_acted: bool


def alone_in_being_right(calls: list[CallMade], answer: Answer) -> Seat | None:
    """Against at least two others."""
    right = [made.seat for made in calls if made.call == answer]
    return right[0] if len(right) == 1 and len(calls) > 2 else None


def public_view(state: State, cards: Sequence[Fact]) -> BlitzView:
    number, index = len(state.heard) + (state.phase == "call"), state.fact
    return BlitzView(
        phase=state.phase,
        number=number,
        of=number + len(state.to_come),
        cards=state.cards,
        right=state.right,
        places=state.places(),
        called=sorted(state.calls),
        ready=sorted(set(state.ready)),
        fact=None
        if index is None
        else FactAsked("", "", state.writer, index, cards[index].own is not None),
        face=state.face,
        last=revealed(state, state.last, cards) if state.last else None,
        teams=state.team_standings(),
    )


def revealed(state: State, last: Reveal, cards: Sequence[Fact]) -> FactRevealed:
    fact = cards[last.card]
    return FactRevealed(
        text="",
        answer=fact.answer,
        note="",
        writer=state.who_wrote(last.card, cards),
        calls=last.calls,
        language="",
        source="",
        card=last.card,
        own=fact.own is not None,
        face=last.face,
        gains=last.gains,
        places_before=last.places_before,
    )


def secrets(state: State, cards: Sequence[Fact], seat: Seat) -> dict[str, Any]:
    hidden: dict[str, Any] = {"mine": state.calls[seat]} if seat in state.calls else {}
    if seat in state.hunches:
        hidden["hunch"] = state.hunches[seat]
    return hidden


def in_words(view: BlitzView, viewer: Viewer) -> BlitzView:
    fact, last = view.fact, view.last
    if fact:
        language, words = viewer.wording(fact.card)
        fact = replace(fact, text=words.text, language=language)
    last = last and revealed_in_words(last, last.card, viewer)
    return replace(view, fact=fact, last=last)
