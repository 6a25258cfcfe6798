"""Bullshit: a true-or-false quiz with bets."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from games.rules.base import Event, Millis, Move, Seat
from games.rules.bullshit import stats, turn, view
from games.rules.bullshit.state import (
    COLOURS,
    Called,
    ChooseDeck,
    DeckChosen,
    DeckFinished,
    Options,
    Roll,
    Rolled,
    SideGuess,
    SideGuessed,
    State,
    Step,
)
from games.rules.facts import ANSWERS, FACES, Call, Fact, Hint, Hinted, without_bets
from games.rules.game import Game, Need, Verdict
from games.rules.own_cards import OWN

PARTY_CARDS_PER_PLAYER = 3
SMALLEST_PARTY_DECK = 12


class Bullshit(Game[State, view.BullshitView, Fact]):
    slug = "bullshit"
    presets = {
        "rulebook": Options(deck_size=54, stop_when_decided=False, fresh_facts=False),
        "party": Options(deck_size=None, stop_when_decided=True, fresh_facts=True),
    }
    lengths = {"short": {"deck_size": 6}, "normal": {}}
    minutes = {"short": (8, 10), "normal": (11, 28), "full": (44, 55)}
    card_kind = "fact"
    plays_own_cards = True
    needs = dict.fromkeys(COLOURS, Need(fewest=3, full=54))
    award_figures = {
        "know_it_all": "right",
        "best_liar": "taken_in",
        "high_roller": "bets_won",
        "poker_face": "fooled",
        "back_seat_genius": "side_guesses",
    }
    award_minimums = {
        "know_it_all": 2,
        "best_liar": 2,
        "high_roller": 2,
        "poker_face": 2,
        "back_seat_genius": 2,
    }

    state_type = State
    view_type = view.BullshitView
    card_type = Fact
    move_type = ChooseDeck | Roll | Call
    aside_type = Hint | SideGuess
    event_type = DeckChosen | Rolled | Hinted | Called | DeckFinished

    begin = staticmethod(turn.lay_out)
    skip = staticmethod(turn.skip)
    throw_out = staticmethod(turn.throw_out)
    public_view = staticmethod(view.public_view)
    secrets = staticmethod(view.secrets)
    in_words = staticmethod(view.in_words)
    card_plays = staticmethod(stats.card_plays)
    feats = staticmethod(stats.feats)
    stats = staticmethod(stats.stats)

    def size(self, options: Options, players: int) -> int:
        return options.deck_size or max(SMALLEST_PARTY_DECK, PARTY_CARDS_PER_PLAYER * players)

    def wanted(self, options: Options, players: int) -> dict[str, int]:
        return dict.fromkeys(COLOURS, self.size(options, players))

    def dealt(self, options: Options, players: int, supply: Mapping[str, int]) -> dict[str, int]:
        return dict.fromkeys(COLOURS, min(super().dealt(options, players, supply).values()))

    def avoids_seen_cards(self, options: Options) -> bool:
        return options.fresh_facts

    def deal(
        self,
        options: Options,
        players: int,
        supply: list[Any],
        seen: Collection[int],
        chance: Random,
    ) -> list[Fact]:
        heard = seen if options.fresh_facts else ()
        own = [msgspec.convert(card, Fact) for card in supply if card["deck"] == OWN]
        cards = [card for card in supply if card["deck"] != OWN]
        cards = chance.sample(cards, len(cards))
        cards.sort(key=lambda card: sum(fact["id"] in heard for fact in card["facts"]))
        sizes = self.dealt(options, players, Counter(card["deck"] for card in cards))
        return [
            msgspec.convert({**fact, "heard_before": fact["id"] in heard}, Fact)
            for colour, size in sizes.items()
            for card in [card for card in cards if card["deck"] == colour][:size]
            for fact in card["facts"]
        ] + own

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if seat != state.turn:
            return []
        if state.phase == "choose_deck":
            return [ChooseDeck(colour) for colour in turn.unplayed_decks(state)]
        if state.phase == "roll":
            return [Roll()]
        return [Call(call, bet) for bet in range(turn.highest_bet(state) + 1) for call in ANSWERS]

    def asides(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.phase != "call" or seat == state.turn or state.one_phone:
            return []
        if seat == state.reader:
            return [] if state.face else [Hint(face) for face in FACES]
        has_guessed = any(guess.seat == seat for guess in state.guesses)
        return [] if has_guessed or seat == state.writer else [SideGuess(call) for call in ANSWERS]

    def play(self, step: Step, seat: Seat, move: Move) -> None:
        match move:
            case ChooseDeck(colour):
                turn.choose_deck(step, colour)
            case Roll():
                turn.roll(step)
            case Call(call, bet):
                turn.call(step, call, bet)
            case Hint(face):
                step.state.face = face
                step.tell(Hinted(seat, face))
            case SideGuess(call):
                step.state.guesses.append(SideGuessed(seat, call))

    def reveal_time(self, event: Event) -> Millis:
        return {Called: 4500, DeckFinished: 2000}.get(type(event), 0)

    def verdict(self, event: Event) -> Verdict | None:
        if not isinstance(event, Called):
            return None
        return Verdict(right=[event.seat]) if event.right else Verdict(wrong=[event.seat])

    def is_last_round(self, state: State) -> bool:
        return not state.ending and sum(map(len, state.decks.values())) <= 1

    def simple_moves(self, view: view.BullshitView, seat: Seat, moves: Sequence[Any]) -> list[Move]:
        return without_bets(moves)

    def revealed(self, state: State) -> Sequence[int]:
        return state.heard

    def in_play(self, state: State) -> Sequence[int]:
        return [state.fact] if state.phase == "call" else []

    def card_to_throw_out(self, state: State) -> int | None:
        return state.fact if state.phase == "call" else None

    def score(self, view: view.BullshitView, seat: Seat) -> int:
        return sum(stacks[seat] for stacks in view.stacks.values())

    def merit(self, state: State, seat: Seat) -> tuple[int, ...]:
        return state.decks_won(seat), state.cards_won(seat)
