"""Short whole matches, for what comes after them."""

from decks.models import Pack
from games import models
from tests.accounts.people import registered
from tests.games.party import Party
from tests.games.small_packs import small_packs

SHORT = {
    "bullshit": {"deck_size": 3},
    "ohshit": {"rising_tide": 1},
    "betshil": {"target": 3},
    "blitz": {"facts": 3},
    "bluff": {"rounds": 2},
}


def friends():
    return [registered(name) for name in ("Rami", "Lea", "Sam")]


def begun(players, game="ohshit"):
    if game != "ohshit" and not Pack.objects.exists():
        small_packs()
    return Party(game, players=players, options=SHORT[game]).start()


def match_of(party):
    return models.Match.objects.get(pk=party.table.match.id)


def played(players, game="ohshit"):
    return match_of(begun(players, game).play_to_the_end())


def totals():
    """Every stored total, without the row ids."""
    tables = (models.Record, models.Rivalry, models.Rating, models.RatingPoint)
    return [
        [
            {**row, "id": 0}
            for row in table.objects.order_by(*table._meta.unique_together[0]).values()
        ]
        for table in tables
    ]
