"""Oh Sh*t!: bury the others in poo, and be the last one standing."""

from collections.abc import Sequence
from itertools import product, starmap

from games.rules import engine
from games.rules.base import Event, Millis, Move, Seat
from games.rules.game import Game, Verdict
from games.rules.ohshit import stats, turn, view
from games.rules.ohshit.state import (
    Back,
    Backed,
    Escaped,
    Flushed,
    Options,
    Passed,
    Play,
    Played,
    Reshuffled,
    State,
    Step,
    TideRose,
    WentOut,
)
from games.rules.ohshit.tactics import best_few, best_play
from games.rules.ohshit.view import OhshitView, Piles


class Ohshit(Game[State, OhshitView, None]):
    slug = "ohshit"
    presets = {
        "rulebook": Options(rising_tide=0, sudden_death=False),
        "party": Options(rising_tide=8, sudden_death=True),
    }
    lengths = {"short": {"rising_tide": 3, "ghosts": True}, "normal": {"ghosts": True}}
    minutes = {"short": (3, 8), "normal": (5, 9), "full": (5, 16)}
    award_figures = {
        "plumber": "flushes",
        "undertaker": "knock_outs",
        "escape_artist": "escapes",
        "poltergeist": "hauntings",
        "tipster": "backed_winner",
    }
    award_minimums = {"plumber": 2, "poltergeist": 2}
    opponent_figures = ("poos_from",)

    state_type = State
    view_type = OhshitView
    move_type = Play
    aside_type = Back
    event_type = Played | Flushed | Passed | Escaped | WentOut | TideRose | Reshuffled | Backed

    begin = staticmethod(turn.lay_out)
    absence = staticmethod(turn.pass_over_a_missing_ghost)
    public_view = staticmethod(view.public_view)
    secrets = staticmethod(view.secrets)
    feats = staticmethod(stats.feats)
    stats = staticmethod(stats.stats)

    def moves(self, state: State, seat: Seat) -> list[Play]:
        if seat != state.turn:
            return []
        cards, targets = dict.fromkeys(state.hand(seat)), state.targets_of(seat)
        return list(starmap(Play, product(cards, targets)))

    def asides(self, state: State, seat: Seat) -> list[Back]:
        if seat not in state.out or state.players[seat].backs in state.living:
            return []
        return [Back(target) for target in state.living]

    def play(self, step: Step, seat: Seat, move: Move) -> None:
        match move:
            case Play(card, target):
                turn.play(step, card, target)
            case Back(target):
                step.state.players[seat].backs = target
                step.tell(Backed(seat, target))

    def skip(self, step: Step) -> None:
        state, seat = step.state, step.state.turn
        seen = engine.view(self, state, step.cards, seat)
        self.play(step, seat, best_play(seen, seat, self.moves(state, seat), state.chance()))

    def leave(self, step: Step, seat: Seat) -> None:
        turn.pass_over_a_missing_ghost(step)

    def passed_over_if_away(self, state: State) -> list[Seat]:
        return state.out if state.options.ghosts else []

    def reveal_time(self, event: Event) -> Millis:
        return 2000 if isinstance(event, WentOut) else 0

    def verdict(self, event: Event) -> Verdict | None:
        if isinstance(event, Flushed):
            return Verdict(right=[event.seat])
        return Verdict(wrong=[event.seat]) if isinstance(event, WentOut) else None

    def is_last_round(self, state: State) -> bool:
        """Two are left, of a table that had more."""
        return not state.ending and len(state.seats) > 2 and len(state.living) == 2

    def simple_moves(self, view: OhshitView, seat: Seat, moves: Sequence[Play]) -> list[Play]:
        return best_few(view, seat, moves)

    def corner(self, view: OhshitView, seat: Seat) -> Piles:
        return view.players[seat]

    def idle_part(self, view: OhshitView, seat: Seat) -> object:
        own = view.players[seat]
        return own.out and (own.backs, own.ghost, [player.out for player in view.players])

    def score(self, view: OhshitView, seat: Seat) -> int:
        return len(view.players[seat].pile)

    def merit(self, state: State, seat: Seat) -> tuple[int, ...]:
        return (state.out.index(seat) if seat in state.out else len(state.seats),)
