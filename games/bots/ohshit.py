from collections.abc import Sequence
from random import Random

from games.bots import Bot
from games.rules.base import Move, Seat
from games.rules.ohshit.state import Play
from games.rules.ohshit.tactics import best_play
from games.rules.ohshit.view import OhshitView


class OhshitBot(Bot):
    def choose(self, view: OhshitView, seat: Seat, moves: Sequence[Play], chance: Random) -> Move:
        return best_play(view, seat, moves, chance)
