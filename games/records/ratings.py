"""How one match moves its players' ratings.

A match is a duel between each pair of players, in OpenSkill's full Bradley-Terry model. So among
equals a better place never gains less, and equal places gain the same.
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import exp, fsum, log
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.rules.base import Seat

MODEL = BradleyTerryFull()
# However many sit at the table, a match weighs no more than this many duels.
MOST_DUELS = 2
# In a larger match than this, everyone duels the same few, who are spread over all the places.
MOST_IN_PAIRS = 30
YARDSTICKS = 10
# Points are the cautious estimate, mu - 3 sigma, on a friendlier scale.
FIRST_POINTS = 1000
POINTS_PER_SKILL = 40


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def points(self) -> int:
        return round(FIRST_POINTS + POINTS_PER_SKILL * (self.mu - 3 * self.sigma))


def after_a_match(
    skills: Sequence[Skill],
    places: Sequence[int],
    among: Sequence[Seat],
    *,
    ties_count: bool = True,
) -> dict[Seat, Skill]:
    """The new skill of each seat that had a duel."""
    results: dict[Seat, list[Skill]] = {}
    is_large, in_order = len(among) > MOST_IN_PAIRS, sorted(among, key=places.__getitem__)
    yardsticks = [in_order[(2 * n + 1) * len(among) // (2 * YARDSTICKS)] for n in range(YARDSTICKS)]
    for pair in product(among, yardsticks) if is_large else combinations(among, 2):
        if ties_count or places[pair[0]] != places[pair[1]]:
            teams = [[MODEL.rating(*skills[seat])] for seat in pair]
            rated = MODEL.rate(teams, ranks=[float(places[seat]) for seat in pair])
            for seat, [new] in zip(pair[:1] if is_large else pair, rated, strict=False):
                results.setdefault(seat, []).append(Skill(new.mu, new.sigma))
    weight = min(1, MOST_DUELS / (YARDSTICKS if is_large else len(among) - 1))
    return {seat: combined(skills[seat], duels, weight) for seat, duels in results.items()}


def combined(before: Skill, duels: Sequence[Skill], weight: float) -> Skill:
    gain = fsum(duel.mu - before.mu for duel in duels)
    narrowing = fsum(log(duel.sigma / before.sigma) for duel in duels)
    return Skill(before.mu + weight * gain, before.sigma * exp(weight * narrowing))
