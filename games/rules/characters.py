"""The drawn characters that stand for the players. static/css/characters.css names each drawing."""

from collections.abc import Sequence
from typing import Protocol

from games.rules.base import MOST_LISTED

# By the emoji that picks it. Whoever picks none gets the one at their colour's number, so the
# first eight are drawn in the first eight colours.
CHARACTERS = {
    "🦁": "lion", "🐬": "dolphin", "🦄": "unicorn", "🐢": "turtle", "🐙": "octopus", "🦊": "fox",
    "🐸": "frog", "🐼": "panda", "🦉": "owl", "🌵": "cactus", "🍒": "cherries", "🍋": "lemon",
    "🐧": "penguin", "🐪": "camel", "🌲": "cedar", "🍉": "watermelon", "🐝": "bee", "🚀": "rocket",
    "🥙": "wrap", "🌶": "chilli", "🎸": "guitar", "🌙": "moon", "🎲": "die",
}  # fmt: skip
NAMES = list(CHARACTERS.values())
ROBOT = "robot"


class Player(Protocol):
    @property
    def avatar(self) -> str: ...
    @property
    def colour(self) -> int: ...
    @property
    def bot(self) -> bool: ...


def by_colour(colour: int) -> str:
    return NAMES[colour % len(NAMES)]


def cast(players: Sequence[Player]) -> list[str]:
    """No two are alike, except in a crowd. The order of the seats changes nothing."""
    wishes = [
        CHARACTERS.get(p.avatar) or (ROBOT if p.bot else by_colour(p.colour)) for p in players
    ]
    if len(players) > MOST_LISTED:
        return wishes
    order = sorted(range(len(players)), key=lambda n: (not players[n].avatar, players[n].colour))
    given: dict[int, str] = {}
    for n in order:
        if wishes[n] not in given.values():
            given[n] = wishes[n]
    for n in order:
        if n not in given:
            others = (by_colour(players[n].colour + step) for step in range(len(NAMES)))
            given[n] = next(name for name in others if name not in given.values())
    return [given[n] for n in range(len(players))]
