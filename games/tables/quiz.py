"""How a table is set up for a quiz night. The host can change each part in the lobby."""

from games.registry import GAMES
from games.rules.game import AnyGame
from games.tables import lobby, watching

FIRST_STEPS = (watching.PickPlayer(seat=0, playing=False), lobby.Settings(clean=True))


def rules() -> AnyGame:
    return next(game for game in GAMES.values() if game.quiz_options)


def choice_for(pack_id: int) -> lobby.Configure:
    return lobby.Configure(game=rules().slug, options=dict(rules().quiz_options), packs=[pack_id])
