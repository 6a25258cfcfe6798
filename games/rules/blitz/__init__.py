"""Blitz: everybody calls every fact at once."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from games.rules.base import Event, Millis, Move, Seat
from games.rules.blitz import calling, stats, view
from games.rules.blitz.state import Asked, Called, Joined, Next, Options, Revealed, State, Step
from games.rules.facts import ANSWERS, FACES, Call, Fact, Hint, Hinted, bets_for, without_bets
from games.rules.game import Game, Need, Verdict
from games.rules.own_cards import all_but, own_of, with_own_cards_between, writer_of
from games.rules.standings import TeamStanding


class Blitz(Game[State, view.BlitzView, Fact]):
    slug = "blitz"
    min_players = 1
    max_players = 300
    presets = {
        "rulebook": Options(facts=24, call_seconds=30),
        "party": Options(facts=12, call_seconds=20),
    }
    lengths = {"short": {"facts": 6}, "normal": {}}
    minutes = {"short": (2, 2), "normal": (5, 5), "full": (10, 10)}
    card_kind = "fact"
    plays_own_cards = True
    needs = {"facts": Need(fewest=3, full=48)}
    award_figures = {
        "know_it_all": "right",
        "best_liar": "taken_in",
        "lone_wolf": "alone",
        "high_roller": "bets_won",
    }
    award_minimums = {"know_it_all": 2, "best_liar": 2, "high_roller": 2}
    bots_replace_leavers = False
    takes_latecomers = plays_in_teams = suits_a_crowd = True
    quiz_options = {"host_paced": True, "in_order": True}
    summed_event = "revealed"

    state_type = State
    view_type = view.BlitzView
    card_type = Fact
    move_type = Call | Next
    aside_type = Hint
    event_type = Asked | Called | Hinted | Joined | Revealed

    begin = staticmethod(calling.lay_out)
    welcome = staticmethod(calling.welcome)
    skip = staticmethod(calling.move_on)
    throw_out = staticmethod(calling.ask_next)
    absence = staticmethod(calling.move_on_if_all_have)
    waiting_for = staticmethod(calling.waiting_for)
    public_view = staticmethod(view.public_view)
    secrets = staticmethod(view.secrets)
    in_words = staticmethod(view.in_words)
    gist = staticmethod(view.gist)
    marks = staticmethod(stats.marks)
    card_plays = staticmethod(stats.card_plays)
    feats = staticmethod(stats.feats)
    stats = staticmethod(stats.stats)

    def size(self, options: Options, players: int) -> int:
        return options.facts

    def wanted(self, options: Options, players: int) -> dict[str, int]:
        return {"facts": options.facts}

    def is_host_paced(self, options: Options) -> bool:
        return options.host_paced

    def is_in_order(self, options: Options) -> bool:
        return options.in_order

    def room_for_own_cards(self, options: Options, supply: Mapping[str, int]) -> int | None:
        if options.in_order:
            return None
        return max(options.facts // 2, options.facts - supply.get("facts", 0))

    def deal(
        self,
        options: Options,
        players: int,
        supply: list[Any],
        seen: Collection[int],
        chance: Random,
    ) -> list[Fact]:
        """In the order of play, with every second one the table's own while they last."""
        facts = [msgspec.convert(card, Fact) for card in supply]
        fair = [fact for fact in facts if players > 1 or writer_of(fact) is None]
        if options.in_order:
            return [fact for fact in fair if own_of(fact)]
        return with_own_cards_between(fair, seen, chance)[: options.facts]

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.left[seat]:
            return []
        if state.phase == "reveal":
            is_asked = not (state.options.host_paced or state.bots[seat] or seat in state.ready)
            return [Next()] if is_asked else []
        if seat == state.writer or seat in state.calls:
            return []
        return [Call(call, bet) for bet in bets_for(state.cards[seat]) for call in ANSWERS]

    def asides(self, state: State, seat: Seat) -> Sequence[Move]:
        may_hint = state.phase == "call" and seat == state.writer and not state.one_phone
        return [Hint(face) for face in FACES] if may_hint and not state.face else []

    def play(self, step: Step, seat: Seat, move: Move) -> None:
        match move:
            case Call(call, bet):
                calling.call(step, seat, call, bet)
            case Next():
                calling.tap_next(step, seat)
            case Hint(face):
                step.state.face = face
                step.tell(Hinted(seat, face))

    def leave(self, step: Step, seat: Seat) -> None:
        calling.move_on_if_all_have(step)

    def withdraw(self, step: Step, ids: Collection[int]) -> None:
        step.state.to_come = all_but(ids, step.state.to_come, step.cards)

    def passed_over_if_away(self, state: State) -> Sequence[Seat]:
        return () if state.options.host_paced else state.present

    def heeds_turn_timer(self, state: State) -> bool:
        """It has a clock of its own, or else is meant to have none at all."""
        return False

    def everyone_has_played(self, state: State) -> bool:
        return bool(state.heard)

    def card_to_throw_out(self, state: State) -> int | None:
        return state.fact

    def reveal_time(self, event: Event) -> Millis:
        return 3500 if isinstance(event, Revealed) else 0

    def verdict(self, event: Event) -> Verdict | None:
        if not isinstance(event, Revealed):
            return None
        return Verdict(
            [made.seat for made in event.calls if made.call == event.answer],
            [made.seat for made in event.calls if made.call != event.answer],
        )

    def is_last_round(self, state: State) -> bool:
        return state.phase == "call" and not state.to_come

    def simple_moves(self, shown: view.BlitzView, seat: Seat, moves: Sequence[Any]) -> list[Move]:
        return without_bets(moves)

    def revealed(self, state: State) -> Sequence[int]:
        return state.heard

    def in_play(self, state: State) -> Sequence[int]:
        return [] if state.fact is None else [state.fact]

    def corner(self, shown: view.BlitzView, seat: Seat) -> view.Corner:
        has_acted = seat in shown.called or seat in shown.ready
        return view.Corner(shown.cards[seat], has_acted)

    def score(self, shown: view.BlitzView, seat: Seat) -> int:
        return shown.cards[seat]

    def team_standings(self, state: State) -> Sequence[TeamStanding]:
        return state.team_standings()

    def own_places(self, shown: view.BlitzView) -> Sequence[int]:
        return shown.places

    def team_places(self, shown: view.BlitzView) -> Sequence[int]:
        return [team.place for team in shown.teams or ()]

    def merit(self, state: State, seat: Seat) -> tuple[int, ...]:
        return state.merit(seat)
