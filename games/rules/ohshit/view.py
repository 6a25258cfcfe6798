"""What a seat may see of a game of Oh Sh*t!"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from games.rules.base import Seat
from games.rules.ohshit.piles import Effect, effect_of
from games.rules.ohshit.state import Card, Play, State


class Piles(Struct):
    pile: list[Card]
    actions: list[Card]
    constipated: bool
    hand: int
    limit: int
    out: bool
    backs: Seat | None
    ghost: bool = False
    haunted: bool = False


class Target(NamedTuple):
    """All that decides what a card would do to a player."""

    pile: tuple[Card, ...]
    constipated: bool
    limit: int

    def effect_of(self, card: Card) -> Effect:
        return effect_of(card, list(self.pile), self.constipated)


class OhshitView(Struct):
    turn: Seat
    library: int
    discard: int
    players: list[Piles]
    hand: list[Card] | None = None

    @property
    def targets(self) -> list[Target]:
        return [Target(tuple(p.pile), p.constipated, p.limit) for p in self.players]

    def forecast(self, plays: Sequence[Play]) -> dict[Card, dict[Seat, str]]:
        """What each play would do: nothing, a flush, or leave so many poos."""
        outcomes: dict[Card, dict[Seat, str]] = defaultdict(dict)
        targets = self.targets
        for play in plays:
            outcomes[play.card][play.target] = outcome_of(play.card, targets[play.target])
        return outcomes


@lru_cache(maxsize=8192)
def outcome_of(card: Card, target: Target) -> str:
    effect = target.effect_of(card)
    if effect.futile:
        return "futile"
    return "flush" if effect.flushed else f"{len(effect.pile)}/{target.limit}"


def public_view(state: State, cards: Sequence[None]) -> OhshitView:
    return OhshitView(
        turn=state.turn,
        library=len(state.library),
        discard=len(state.discard),
        players=[
            Piles(
                pile=player.pile,
                actions=player.actions,
                constipated=player.constipated,
                hand=len(state.hand(seat)),
                limit=state.limit(seat),
                out=seat in state.out,
                backs=player.backs,
                ghost=state.is_ghost(seat),
                haunted=player.haunted,
            )
            for seat, player in enumerate(state.players)
        ],
    )


def secrets(state: State, cards: Sequence[None], seat: Seat) -> dict[str, Any]:
    return {"hand": state.hand(seat)}
