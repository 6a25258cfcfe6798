"""The questions about the players. They belong to the game, and to no pack."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random

from games.rules.bluff.state import BLANK, Card, Wording


@cache
def questions(for_children: bool = False) -> list[Card]:
    found = []
    for entry in tomllib.loads(files(__package__).joinpath("questions.toml").read_text("utf-8"))[
        "question"
    ]:
        number, suits_children = entry.pop("number"), entry.pop("children")
        worded = {
            code: Wording(text, "", BLANK, tuple(decoys)) for code, (text, *decoys) in entry.items()
        }
        own = worded.pop("en")
        if suits_children or not for_children:
            found.append(
                Card(
                    own.text, "", BLANK, own.decoys, id=-number, language="en", translations=worded
                )
            )
    return found


def freshest(count: int, met: Iterable[int], for_children: bool, chance: Random) -> list[Card]:
    """Those that the table has never met come first, and then those met longest ago."""
    when, suitable = {card: n for n, card in enumerate(met)}, questions(for_children)
    shuffled = chance.sample(suitable, len(suitable))
    return sorted(shuffled, key=lambda card: when.get(card.id, -1))[:count]
