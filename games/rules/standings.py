"""A match's result, as every screen and record shows it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.rules.base import Seat


def places_by(ranks: Sequence[Any]) -> list[int]:
    """The lowest rank is in place 1, and equals share a place."""
    order = sorted(ranks)
    return [1 + bisect_left(order, rank) for rank in ranks]


class TeamStanding(Struct, frozen=True, omit_defaults=True):
    score: float | None
    place: int
    empty: bool = False  # Nobody is in it, so rankings leave it out.


class Standings(Struct, frozen=True):
    places: list[int]
    winners: list[Seat]
    left: list[Seat]
    # Only leavers won by the game's own rules, so the win has passed to the best of the rest.
    passed_on: bool

    def seats_in(self, place: int, with_leavers: bool = True) -> list[Seat]:
        left = () if with_leavers else self.left
        return [seat for seat, its in enumerate(self.places) if its == place and seat not in left]

    @classmethod
    def of(
        cls,
        places_in_play: Sequence[int],
        left: Sequence[bool],
        team_winners: Sequence[Seat] | None = None,
    ) -> "Standings":
        """Leavers share last place, however well their seats did afterwards.

        In teams, each seat keeps its team's place, and the game says which of them have won.
        """
        seats = list(zip(places_in_play, left, strict=True))
        if team_winners is None:
            places = places_by([(is_gone, 0 if is_gone else place) for place, is_gone in seats])
            winners = [seat for seat, place in enumerate(places) if place == 1]
        else:
            last = max(places_in_play) + 1
            places = [last if is_gone else place for place, is_gone in seats]
            winners = list(team_winners)
        leavers = [seat for seat, is_gone in enumerate(left) if is_gone]
        return cls(places, winners, leavers, all(places_in_play[seat] > 1 for seat in winners))
