"""The games that this server offers, each with its bot."""

from games.bots import Bot
from games.bots.betshil import BetshilBot
from games.bots.blitz import BlitzBot
from games.bots.bluff import BluffBot
from games.bots.bullshit import BullshitBot
from games.bots.ohshit import OhshitBot
from games.rules.base import MOST_LISTED
from games.rules.betshil import Betshil
from games.rules.blitz import Blitz
from games.rules.bluff import Bluff
from games.rules.bullshit import Bullshit
from games.rules.game import AnyGame
from games.rules.ohshit import Ohshit

GAMES: dict[str, AnyGame] = {}
BOTS: dict[str, Bot] = {}


def register(game: AnyGame, bot: Bot) -> None:
    GAMES[game.slug], BOTS[game.slug] = game, bot


def most_seats() -> int:
    return max(game.max_players for game in GAMES.values())


def most_seats_drawn() -> int:
    """A crowd is counted, and its seats are not drawn."""
    return max(MOST_LISTED if game.suits_a_crowd else game.max_players for game in GAMES.values())


register(Bullshit(), BullshitBot())
register(Ohshit(), OhshitBot())
register(Betshil(), BetshilBot())
register(Blitz(), BlitzBot())
register(Bluff(), BluffBot())
