"""BETSHIL!?: dares and two-second battles."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import msgspec

from games.rules.base import Event, Millis, Move, Seat
from games.rules.betshil import actions, battles, dares, fouls, interruptions, stats, turn, view
from games.rules.betshil.events import AnyEvent, BattleEnded, Drew, MasterTaken, Settled
from games.rules.betshil.moves import (
    Accept,
    Action,
    Answer,
    AnyMove,
    Bravo,
    Draw,
    Finish,
    Foul,
    Join,
    KnockOut,
    MaBshil,
    Pass,
    Refuse,
    Vote,
)
from games.rules.betshil.state import IDEAS, NO_ESCAPE, Card, Drawn, Options, State, Step
from games.rules.game import Game, Need, Verdict
from games.rules.own_cards import OWN, all_but, take_own_card

IDEAS_SHOWN = 3


class Betshil(Game[State, view.BetshilView, Card]):
    slug = "betshil"
    min_players = 3
    presets = {
        "rulebook": Options(target=15, battle_seconds=2, battles="spoken", react_seconds=10),
        "party": Options(target=10, battle_seconds=3, battles="screen", react_seconds=6),
    }
    lengths = {"short": {"target": 6}, "normal": {}}
    minutes = {"short": (5, 11), "normal": (9, 20), "full": (14, 33)}
    card_kind = "dare"
    plays_own_cards = True
    minds_slow_links = True
    needs = {"challenge": Need(10, 25), "social": Need(10, 25), "battle": Need(10, 20)}
    award_figures = {
        "daredevil": "done",
        "showstopper": "bravos",
        "gladiator": "battles_won",
        "good_sport": "failed",
    }
    award_minimums = {"daredevil": 2, "good_sport": 2}
    lowest_figures = ("best_answer_millis",)
    bots_replace_leavers = False

    state_type = State
    view_type = view.BetshilView
    card_type = Card
    move_type = AnyMove
    aside_type = Bravo
    event_type = AnyEvent

    begin = staticmethod(turn.lay_out)
    timeout = staticmethod(interruptions.timeout)
    skip = staticmethod(interruptions.skip)
    leave = staticmethod(interruptions.leave)
    throw_out = staticmethod(turn.throw_out)
    public_view = staticmethod(view.public_view)
    secrets = staticmethod(view.secrets)
    in_words = staticmethod(view.in_words)
    for_a_link = staticmethod(view.for_a_link)
    card_plays = staticmethod(stats.card_plays)
    feats = staticmethod(stats.feats)
    stats = staticmethod(stats.stats)

    def size(self, options: Options, players: int) -> int:
        return options.target

    def deal(
        self,
        options: Options,
        players: int,
        supply: list[Any],
        seen: Collection[int],
        chance: Random,
    ) -> list[Card]:
        own = [card for card in supply if card["deck"] == OWN]
        rest = [card for card in supply if card["deck"] != OWN]
        unseen_first = sorted(chance.sample(rest, len(rest)), key=lambda card: card["id"] in seen)
        own_battles = [{**card, "deck": "battle"} for card in own if card["kind"] == "battle"]
        dealt = [
            msgspec.convert({**card, "kind": kind}, Card)
            for kind, need in self.needs.items()
            for card in [card for card in own_battles + unseen_first if card["deck"] == kind][
                : need.full
            ]
        ]
        own_dares = [msgspec.convert(card, Card) for card in own if card["kind"] != "battle"]
        return [*dealt, NO_ESCAPE, *own_dares]

    def waiting_for(self, state: State) -> list[Seat]:
        match state.phase:
            case "draw" | "decide" | "perform":
                return [self.on_turn(state)]
            case "react":
                return state.reacting
            case "vote" | "foul_vote":
                judged = state.battle.accused if state.battle else state.performer
                return [seat for seat in state.voters(judged) if seat not in state.ballots]
            case "battle_join":
                return battles.undecided(state)
            case "battle" if state.battle and state.battle.turn is not None:
                return [state.battle.turn]
        return []

    def on_turn(self, state: State) -> Seat:
        return state.turn if state.performer is None else state.performer

    def heeds_turn_timer(self, state: State) -> bool:
        """What the whole table does together around one phone is untimed."""
        return state.phase in ("draw", "decide", "perform") or not state.one_phone

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.left[seat]:
            return []
        if state.phase in ("countdown", "last_call"):
            return fouls.fouls(state, seat)
        if state.phase == "battle":
            return battles.answers(state, seat) + fouls.fouls(state, seat)
        if seat not in self.waiting_for(state):
            return []
        match state.phase:
            case "draw":
                return [Draw(number) for number, deck in enumerate(state.decks) if deck]
            case "react":
                return [*actions.playable(state, seat), Pass()]
            case "decide":
                return dares.decisions(state, seat) + actions.playable(state, seat)
            case "perform":
                return [Finish()]
            case "vote":
                return dares.ballot_paper(state)
            case "battle_join":
                return [Join(), Refuse()]
            case _:
                return [Vote("foul"), Vote("fair")]

    def asides(self, state: State, seat: Seat) -> Sequence[Move]:
        return [Bravo()] if dares.may_applaud(state, seat) else []

    def play(self, step: Step, seat: Seat, move: Move) -> None:
        state = step.state
        # With one phone, a pass or a join speaks for all the people who have yet to answer.
        speaks_for = [seat]
        if state.one_phone and not state.bots[seat]:
            speaks_for = [other for other in self.waiting_for(state) if not state.bots[other]]
        match move:
            case Draw(deck):
                draw(step, deck)
            case Action(card, target):
                actions.play_action(step, seat, card, target)
            case Pass():
                actions.let_pass(step, speaks_for)
            case Accept():
                dares.accept(step, seat)
            case Refuse() if state.battle:
                battles.refuse(step, seat)
            case Refuse():
                dares.settle(step, "refused")
            case MaBshil():
                dares.use_ma_bshil(step, seat)
            case Finish():
                dares.finish_performing(step)
            case Bravo():
                dares.applaud(step, seat)
            case Vote(verdict) if state.battle:
                fouls.vote(step, seat, verdict)
            case Vote(verdict):
                dares.vote(step, seat, verdict)
            case Join():
                battles.join(step, speaks_for)
            case Answer(choice):
                battles.answer(step, seat, choice)
            case Foul(target):
                fouls.call_foul(step, seat, target)
            case KnockOut(target):
                battles.knock_out(step, target, "called_out")
                battles.carry_on(step)

    def withdraw(self, step: Step, ids: Collection[int]) -> None:
        """The table's own Battles lie in the decks, which may so run out."""
        super().withdraw(step, ids)
        state, had = step.state, step.state.decks
        state.decks = [all_but(ids, deck, step.cards) for deck in had]
        if state.phase == "draw" and state.decks != had:
            turn.offer_decks(step)

    def restart_clock(self, step: Step) -> None:
        if step.state.phase == "battle":
            battles.carry_on(step)
        else:
            super().restart_clock(step)

    def reveal_time(self, event: Event) -> Millis:
        match event:
            case Settled(outcome="done" | "failed" | "refused" | "ma_bshil"):
                return 3500 if event.votes else 2000
            case BattleEnded(winner=int()) | MasterTaken():
                return 2000
        return 0

    def verdict(self, event: Event) -> Verdict | None:
        match event:
            case Settled(seat, outcome="done") | BattleEnded(int(seat)):
                return Verdict(right=[seat])
            case Settled(seat, outcome="failed" | "refused"):
                return Verdict(wrong=[seat])
        return None

    def simple_moves(self, view: view.BetshilView, seat: Seat, moves: Sequence[Any]) -> list[Move]:
        """The four decks are alike to anyone who draws from them."""
        if moves and isinstance(moves[0], Draw):
            return [moves[0]]
        return [move for move in moves if not isinstance(move, Action | Foul)]

    def revealed(self, state: State) -> Sequence[int]:
        return state.revealed

    def card_to_throw_out(self, state: State) -> int | None:
        return state.card.index if state.card and state.card.kind != "no_escape" else None

    def score(self, view: view.BetshilView, seat: Seat) -> int:
        return view.players[seat].score

    def merit(self, state: State, seat: Seat) -> tuple[int, ...]:
        return (state.players[seat].score,)


def draw(step: Step, deck: int) -> None:
    state = step.state
    index = or_one_of_our_own(step, state.decks[deck].pop())
    state.card = Drawn(index, step.cards[index].kind, own=step.cards[index].own)
    state.miss = None
    state.revealed = [*(card for card in state.revealed if card != index), index]
    step.tell(Drew(state.turn, index, state.card.kind))
    match state.card.kind:
        case "battle":
            battles.open_battle(step)
        case "no_escape":
            state.card.ideas = state.chance().sample(IDEAS, IDEAS_SHOWN)
            dares.ask_to_decide(step)
        case _:
            actions.open_window(step)


def or_one_of_our_own(step: Step, drawn: int) -> int:
    """Every second Challenge or Social card gives way to one that the drawer did not write."""
    state = step.state
    if step.cards[drawn].kind not in ("challenge", "social"):
        return drawn
    own = take_own_card(state, step.cards, not_by=state.turn) if state.own_card_is_due else None
    state.own_card_is_due = own is None
    if own is None:
        return drawn
    state.discard.append(drawn)
    return own
