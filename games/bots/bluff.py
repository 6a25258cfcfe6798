from collections.abc import Sequence
from random import Random

from games.bots import Bot
from games.rules.base import Move, Seat
from games.rules.bluff.state import Pick
from games.rules.bluff.view import BluffView


class BluffBot(Bot):
    """Passes, and follows its hunch."""

    def choose(self, view: BluffView, seat: Seat, moves: Sequence[Move], chance: Random) -> Move:
        return chance.choice(moves) if view.hunch is None else Pick(view.hunch)

    def pause(self, view: BluffView, chance: Random) -> float:
        return chance.uniform(3, 8)
