"""A server whose games of a crowd take 1,000, to see what would limit them."""

from config.settings import *  # noqa: F403
from games.registry import GAMES

for rules in GAMES.values():
    if rules.suits_a_crowd:
        type(rules).max_players = 1000
