"""A server with a fourth game: the real settings, its templates, and the one line of registry."""

from pathlib import Path

from config.settings import *  # noqa: F403
from config.settings import TABLE_TEMPLATE_DIRS
from games.bots import Bot
from games.registry import register
from tests.fourth_game.olives import Olives

TABLE_TEMPLATE_DIRS.append(Path(__file__).parent / "templates")
register(Olives(), Bot())
