"""What a seat may see of a game of BETSHIL!?"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.base import Seat
from games.rules.betshil.dares import refusal_cost, reward
from games.rules.betshil.state import (
    Battle,
    Card,
    HeldAction,
    Kind,
    Master,
    Miss,
    Phase,
    PlayedAction,
    State,
)
from games.rules.own_cards import STRUCK
from games.rules.wordings import Viewer


class CardFace(Struct, omit_defaults=True):
    kind: Kind
    text: str
    points: int
    timer: int | None = None
    language: str = ""
    ideas: list[str] = []
    card: int | None = None  # Always given. The API has always typed it as optional.
    own: bool = False
    writer: Seat | None = None


class Standing(Struct):
    score: int
    won: list[CardFace]
    actions: int
    ma_bshil: bool
    left: bool


class BattleView(Struct, omit_defaults=True):
    alive: list[Seat]
    turn: Seat | None
    beats: int
    accused: Seat | None
    choices: list[str] | None
    spoken: bool
    language: str = ""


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
    miss: Miss | None = None

    @property
    def reward(self) -> int:
        assert self.card
        return reward(self.card.points, self.played)

    @property
    def refusal_cost(self) -> int:
        assert self.card
        return refusal_cost(self.card.kind, self.played, self.card.own)


def face_of(cards: Sequence[Card], index: int, ideas: Sequence[str] = ()) -> CardFace:
    card = cards[index]
    face = CardFace(card.kind, "", card.points, card.timer, ideas=list(ideas), card=index)
    return replace(face, own=True, writer=card.own.writer) if card.own else face


def public_view(state: State, cards: Sequence[Card]) -> BetshilView:
    return BetshilView(
        phase=state.phase,
        turn=state.turn,
        performer=state.performer,
        target=state.options.target,
        decks=[len(deck) for deck in state.decks],
        discard=len(state.discard),
        action_pile=len(state.action_pile),
        card=face_of(cards, state.card.index, state.card.ideas) if state.card else None,
        played=state.played,
        players=[
            Standing(
                score=player.score,
                won=[face_of(cards, index) for index in player.won],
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
        miss=state.miss,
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


def for_a_link(view: BetshilView, private: Collection[int]) -> BetshilView:
    card, battle, miss = view.card, view.battle, view.miss
    if card and card.card in private and battle and battle.choices:
        battle = replace(battle, choices=[STRUCK for _ in battle.choices])
    if miss and miss.card in private:
        miss = replace(miss, picked=miss.picked and STRUCK, right=STRUCK)
    return replace(view, battle=battle, miss=miss)


def in_words(view: BetshilView, viewer: Viewer) -> BetshilView:
    card, battle, miss = view.card, view.battle, view.miss
    if card and battle and battle.choices:
        assert card.card is not None
        language, meanings = entries_in_words(card.card, viewer)
        battle = replace(battle, choices=[meanings[c] for c in battle.choices], language=language)
    if miss:
        language, meanings = entries_in_words(miss.card, viewer)
        picked = miss.picked and meanings[miss.picked]
        miss = replace(miss, picked=picked, right=meanings[miss.right], language=language)
    players = [
        replace(player, won=[face_in_words(face, viewer) for face in player.won])
        for player in view.players
    ]
    card = card and face_in_words(card, viewer)
    return replace(view, card=card, battle=battle, players=players, miss=miss)


def entries_in_words(index: int, viewer: Viewer) -> tuple[str, dict[str, str]]:
    original, (language, words) = viewer.cards[index], viewer.wording(index)
    entries = zip(original.answers + original.decoys, words.answers + words.decoys, strict=True)
    return language, defaultdict(lambda: STRUCK, entries)  # A card `without_words` has none.


def face_in_words(face: CardFace, viewer: Viewer) -> CardFace:
    assert face.card is not None
    language, words = viewer.wording(face.card)
    return replace(face, text=words.text, language=language)
