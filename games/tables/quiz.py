"""How a table is set up for a quiz night. The host can change each part in the lobby."""

from games import models
from games.registry import GAMES
from games.rules.game import AnyGame
from games.storage import store
from games.storage.snapshot import Snapshot
from games.tables import lobby, watching

TABLES_LOOKED_AT = 200
FIRST_STEPS = (watching.PickPlayer(seat=0, playing=False), lobby.Settings(clean=True))


def rules() -> AnyGame:
    return next(game for game in GAMES.values() if game.quiz_options)


def choice_for(pack_id: int) -> lobby.Configure:
    return lobby.Configure(game=rules().slug, options=dict(rules().quiz_options), packs=[pack_id])


def table_for(pack_id: int, host_id: int) -> Snapshot | None:
    """The latest table at which this host has the pack in order."""
    hosted = models.Table.objects.filter(host=host_id, game=rules().slug).order_by("-changed_at")
    for code, packs in hosted.values_list("code", "private_packs")[:TABLES_LOOKED_AT]:
        if pack_id in packs and (table := store.current(code)).is_in_order:
            return table
    return None
