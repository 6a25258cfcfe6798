"""What a seat may see of a game of BETSHIL!?"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.rules.base import Seat
from games.rules.betshil.dares import refusal_cost
from games.rules.betshil.state import (
    Battle,
    Card,
    HeldAction,
    Kind,
    Master,
    Phase,
    PlayedAction,
    State,
)


class CardFace(Struct, omit_defaults=True):
    kind: Kind
    text: str
    points: int
    timer: int | None = None
    language: str = ""
    ideas: list[str] = []


class Standing(Struct):
    score: int
    won: list[CardFace]
    actions: int
    ma_bshil: bool
    left: bool


class BattleView(Struct):
    alive: list[Seat]
    turn: Seat | None
    beats: int
    accused: Seat | None
    choices: list[str] | None
    spoken: bool


class BetshilView(Struct, omit_defaults=True):
    phase: Phase
    turn: Seat
    performer: Seat | None
    target: int
    decks: list[int]
    discard: int
    action_pile: int
    card: CardFace | None
    played: list[PlayedAction]
    players: list[Standing]
    masters: dict[Master, Seat | None]
    voted: list[Seat]
    battle: BattleView | None
    hand: list[HeldAction] | None
    hunch: int | None = None  # Only a bot has one.

    @property
    def refusal_cost(self) -> int:
        assert self.card
        return refusal_cost(self.card.kind, self.played)


def face_of(card: Card, ideas: Sequence[str] = ()) -> CardFace:
    return CardFace(card.kind, card.text, card.points, card.timer, card.language, list(ideas))


def public_view(state: State, cards: Sequence[Card]) -> BetshilView:
    return BetshilView(
        phase=state.phase,
        turn=state.turn,
        performer=state.performer,
        target=state.options.target,
        decks=[len(deck) for deck in state.decks],
        discard=len(state.discard),
        action_pile=len(state.action_pile),
        card=face_of(cards[state.card.index], state.card.ideas) if state.card else None,
        played=state.played,
        players=[
            Standing(
                score=player.score,
                won=[face_of(cards[index]) for index in player.won],
                actions=len(player.hand),
                ma_bshil=player.ma_bshil,
                left=state.left[seat],
            )
            for seat, player in enumerate(state.players)
        ],
        masters=state.masters,
        voted=sorted(state.ballots),
        battle=battle_view(state.battle) if state.battle else None,
        hand=None,
    )


def battle_view(battle: Battle) -> BattleView:
    return BattleView(
        alive=battle.alive,
        turn=battle.turn,
        beats=battle.beats,
        accused=battle.accused,
        choices=battle.choices or None,
        spoken=battle.spoken,
    )


def secrets(state: State, cards: Sequence[Card], seat: Seat) -> dict[str, Any]:
    hidden: dict[str, Any] = {"hand": state.players[seat].hand}
    if state.bots[seat] and state.battle and state.battle.choices and state.battle.turn == seat:
        hidden["hunch"] = state.battle.hunch
    return hidden
