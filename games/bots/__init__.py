"""Bots choose a move from what their seat may see, and nothing else."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.rules.base import Move, Seat


class Bot:
    """Plays at random, at a pace that people can follow."""

    def choose(self, view: Any, seat: Seat, moves: Sequence[Any], chance: Random) -> Move:
        return chance.choice(moves)

    def pause(self, view: Any, chance: Random) -> float:
        """Seconds to wait before moving."""
        return 1.5


def reading_time(text: str) -> float:
    return min(2 + len(text) / 25, 8)
