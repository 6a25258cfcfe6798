from collections.abc import Sequence
from random import Random

from games.bots import Bot, reading_time
from games.rules.base import Move, Seat
from games.rules.betshil.moves import Accept, Answer, Join, Refuse, Vote
from games.rules.betshil.view import BetshilView


class BetshilBot(Bot):
    """A good sport: it joins every Battle, takes most dares and votes kindly."""

    def choose(self, view: BetshilView, seat: Seat, moves: Sequence[Move], chance: Random) -> Move:
        if view.hunch is not None:
            return Answer(view.hunch)
        if Join() in moves:
            return Join()
        weights = {Accept(): 6, Vote("done"): 12, Refuse(): 0.3}
        return chance.choices(moves, [weights.get(move, 1) for move in moves])[0]

    def pause(self, view: BetshilView, chance: Random) -> float:
        match view.phase:
            case "battle":
                return chance.uniform(0.8, 1.6)
            case "decide" if view.card:
                return reading_time(view.card.text)
            case "draw" | "perform":
                return 2.5
            case _:
                return 1
