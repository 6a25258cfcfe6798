"""The lengths that the lobby offers, and how long a game takes. A length is a set of options."""

from functools import cache
from typing import Any

import msgspec

from games.rules.base import Options
from games.rules.game import AnyGame


def lengths_of(rules: AnyGame) -> dict[str, Options]:
    party = rules.presets["party"]
    shorter = {name: msgspec.structs.replace(party, **own) for name, own in rules.lengths.items()}
    return shorter | {"full": rules.presets["rulebook"]}


@cache
def options_set_by(rules: AnyGame, length: str) -> dict[str, Any]:
    """The options that differ between lengths. The rest, such as reading aloud, are the host's."""
    every = msgspec.to_builtins(lengths_of(rules))
    return {
        name: value
        for name, value in every[length].items()
        if any(other[name] != value for other in every.values())
    }


def length_of(rules: AnyGame, options: dict[str, Any]) -> str:
    """Empty when the house rules are those of no length."""
    fitting = (n for n in lengths_of(rules) if options_set_by(rules, n).items() <= options.items())
    return next(fitting, "")


def minutes_for(rules: AnyGame, length: str, players: int) -> float | None:
    if length not in rules.minutes:
        return None
    fewest, eight = rules.minutes[length]
    share = (min(max(players, rules.min_players), 8) - rules.min_players) / (8 - rules.min_players)
    return fewest + share * (eight - fewest)


def minutes_with(rules: AnyGame, options: Options, players: int) -> float | None:
    """For a host's own house rules: scaled from the length that is nearest to them in size."""
    if not (size := rules.size(options, players)):
        return None
    sizes = {name: rules.size(its, players) or size for name, its in lengths_of(rules).items()}
    nearest = min(sizes, key=lambda name: abs(sizes[name] - size))
    minutes = minutes_for(rules, nearest, players)
    return minutes and minutes * size / sizes[nearest]
