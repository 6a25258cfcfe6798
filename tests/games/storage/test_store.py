"""What a move and a catching-up cost the database, and that they lose nothing."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import models
from games.registry import GAMES
from games.storage import store
from games.storage.sql import as_json
from games.tables import lobby, play, seating
from games.tables.act import act, execute
from tests.games.evenings import SHORT
from tests.games.party import Party


def statements(work, *arguments):
    with CaptureQueriesContext(connection) as queries:
        result = work(*arguments)
    return result, [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]


def test_a_move_is_one_statement_on_postgresql_and_three_on_sqlite(db):
    party = Party("ohshit").start()
    table = party.table
    move = play.Move(prompt=table.prompt, move=party.offered(table)[0][1])
    _table, written = statements(act, party.code, party.host, move, party.now)
    assert len(written) == {"postgresql": 1, "sqlite": 3}[connection.vendor]


def test_a_move_that_lost_its_race_writes_nothing_of_its_own(db):
    party = Party("ohshit").start()
    stale = party.table
    move = play.Move(prompt=stale.prompt, move=party.offered(stale)[0][1])
    party.do(party.host, lobby.Settings(locked=True))
    table = execute(stale, party.host, move, party.now)
    assert (table.locked, table.version) == (True, stale.version + 2)
    assert models.Move.objects.count() == models.Match.objects.get().move_count == 2


@pytest.mark.parametrize("game", GAMES)
def test_another_worker_catches_up_with_every_change_in_one_query(packs, game):
    party = Party(game, ["D'Arcy \"", "ليلى", "Sam"], options=SHORT[game])
    behind = [store.load(party.code)]

    def catch_up(table):
        loaded, asked = statements(store.load, party.code, behind[-1])
        assert (len(asked), loaded.seats, loaded.version) == (1, table.seats, table.version)
        assert json.loads(as_json(loaded)) == json.loads(as_json(table))
        if behind[-1].running and loaded.running:
            assert loaded.match.cards is behind[-1].match.cards
        behind.append(loaded)
        return not table.running

    catch_up(party.do(party.newcomer(), seating.Join()))
    party.start().play_until(catch_up)
    catch_up(party.do(party.host, lobby.Next()))


def test_cards_are_not_kept_from_another_match_with_the_same_number(packs):
    """As after a backup is restored."""
    party = Party("bullshit", options=SHORT["bullshit"]).start()
    known = store.load(party.code)
    known.match.state.seed, known.match.cards = "another match", []
    assert store.load(party.code, known).match.cards


def test_the_row_that_a_move_writes_does_not_hold_the_cards(packs):
    party = Party("bullshit").start()
    match = models.Match.objects.filter(pk=party.table.match.id)
    assert len(str(match.values_list().get())) < 3000 < len(match.get().cards)


def test_a_match_whose_log_cannot_be_read_ends_with_no_awards(packs):
    party = Party("ohshit").start()
    models.Move.objects.update(events='[{"type": "unheard_of", "seq": 1}]')
    table = party.play_to_the_end().table
    assert (table.status, table.match.awards) == ("finished", [])
