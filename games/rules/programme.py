"""Which game to play next, and a whole evening of them to fit the time that there is."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from games.rules.game import AnyGame
from games.rules.lengths import lengths_of, minutes_for

FEWEST_GAMES, MOST_GAMES = 3, 5
# For the podium, the lobby and the lesson between two games, and for writing cards.
CHANGEOVER_MINUTES, BREAK_MINUTES = 3, 5
UNKNOWN_MINUTES = 10


class Course(Struct, frozen=True):
    """One game of a planned evening."""

    game: str
    length: str
    minutes: int
    # It comes after a break, in whose lobby the players write cards for it.
    after_a_break: bool = False


def suiting(games: Iterable[AnyGame], players: int) -> list[AnyGame]:
    return [rules for rules in games if rules.min_players <= players <= rules.max_players]


def next_up(games: Sequence[AnyGame], played: Sequence[str]) -> AnyGame | None:
    """The least played, and of those one that deals other cards than the last game did."""
    last = [rules.card_kind for rules in games if rules.slug in played[-1:]]
    return min(games, key=lambda g: (played.count(g.slug), g.card_kind in last), default=None)


def course(rules: AnyGame, length: str, players: int) -> Course:
    length = length if length in lengths_of(rules) else "normal"
    minutes = minutes_for(rules, length, players) or UNKNOWN_MINUTES
    return Course(rules.slug, length, max(1, round(minutes)))


def total_minutes(courses: Sequence[Course]) -> int:
    return sum(c.minutes + CHANGEOVER_MINUTES + BREAK_MINUTES * c.after_a_break for c in courses)


def line_up(
    games: Sequence[AnyGame], played: Sequence[str], players: int, minutes: int
) -> list[Course]:
    """As many games as fit, and then as long as fit. If nothing fits, the shortest three."""
    order: list[AnyGame] = []
    for _ in range(max(FEWEST_GAMES, min(MOST_GAMES, len(games)))):
        rules = next_up(games, [*played, *(each.slug for each in order)])
        assert rules
        order.append(rules)
    plans = [
        with_a_break(courses, order)
        for count in range(FEWEST_GAMES, len(order) + 1)
        for courses in product(
            *([course(g, length, players) for length in lengths_of(g)] for g in order[:count])
        )
    ]
    fitting = [plan for plan in plans if total_minutes(plan) <= minutes]
    if not fitting:
        return min(plans, key=total_minutes)
    # Square roots, so that two middling games are preferred to a long one and a short one.
    return max(fitting, key=lambda plan: (len(plan), sum(c.minutes**0.5 for c in plan)))


def with_a_break(courses: Sequence[Course], games: Sequence[AnyGame]) -> list[Course]:
    """Before the game nearest the middle that plays written cards."""
    writing = {rules.slug for rules in games if rules.plays_written_cards}
    able = [n for n, each in enumerate(courses) if each.game in writing]
    middle = min(able, key=lambda n: (n == 0, abs(n - len(courses) // 2)), default=None)
    return [replace(each, after_a_break=n == middle) for n, each in enumerate(courses)]
