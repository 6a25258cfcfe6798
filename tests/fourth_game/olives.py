"""Olives, a tiny game: take one or two from the bowl, and whoever takes the last one wins."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rules import base
from games.rules.game import Game


class Options(base.Options, frozen=True):
    olives: Annotated[int, Meta(ge=3, le=30)]


class State(base.State, kw_only=True):
    options: Options
    eaten: list[int] = []


class Take(base.Move, frozen=True):
    count: int


class Took(base.Event):
    seat: int
    count: int


class OlivesView(Struct):
    turn: int
    bowl: int
    eaten: list[int]


def bowl(state):
    return state.options.olives - sum(state.eaten)


class Olives(Game):
    slug = "olives"
    presets = {"rulebook": Options(olives=21), "party": Options(olives=7)}
    state_type, view_type, move_type, event_type = State, OlivesView, Take, Took

    def begin(self, step):
        step.state.eaten = [0 for _ in step.state.seats]
        step.ask()

    def moves(self, state, seat):
        return [Take(count) for count in (1, 2) if seat == state.turn and count <= bowl(state)]

    def play(self, step, seat, move):
        step.state.eaten[seat] += move.count
        step.tell(Took(seat, move.count))
        if bowl(step.state):
            step.state.turn = step.state.clockwise_from(seat)[1]
            step.ask()
        else:
            step.end([seat], "last_olive")

    def skip(self, step):
        self.play(step, step.state.turn, Take(1))

    def public_view(self, state, cards):
        return OlivesView(state.turn, bowl(state), state.eaten)

    def secrets(self, state, cards, seat):
        return {}

    def merit(self, state, seat):
        return (state.eaten[seat],)
