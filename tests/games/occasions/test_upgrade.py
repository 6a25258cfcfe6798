from importlib import import_module

from django.apps import apps

from accounts.models import Player
from games import models
from games.storage import store
from tests.games.occasions.nights import HOUR, blitz, race
from tests.games.party import Party

group = import_module("games.migrations.0017_group_matches_into_evenings").group


def test_an_upgrade_groups_past_matches_into_evenings_and_the_latest_goes_on(packs):
    party, gone = Party("blitz"), Party("blitz", ["Nour", "Omar"])
    for hours in (0, 7, 1):
        for each in (party, gone):
            each.now += hours * HOUR * 1000
            blitz(each, 2, 1)
    models.Table.objects.filter(code=gone.code).delete()
    models.Evening.objects.all().delete()
    models.Table.objects.update(evening={})
    store.cache.clear()

    group(apps, None)
    evenings = models.Evening.objects.order_by("pk")
    assert [(each.matches.count(), each.ended_at is None) for each in evenings] == [
        *((1, False), (1, False), (2, True), (2, False))
    ]
    assert race(blitz(party, 2, 1))[0] == ("Rami", 9)


def test_an_upgrade_keeps_apart_two_groups_that_have_someone_in_common(packs):
    family = blitz(Party("blitz"), 2, 1)
    blitz(Party("blitz", players=[family.players[0], Player.new_guest("A colleague")]), 2, 1)
    models.Table.objects.all().delete()
    models.Evening.objects.all().delete()
    group(apps, None)
    assert [each.matches.count() for each in models.Evening.objects.all()] == [1, 1]
