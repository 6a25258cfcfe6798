from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import StringIO
from threading import Barrier
from unittest import mock

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from accounts.models import Player
from decks.models import Fact
from games import models, signals
from games.records.counting import count, count_waiting
from games.registry import GAMES
from games.tables import leaving, play, presence, seating
from tests.faults.audit import query
from tests.games.evenings import SHORT, begun, friends, played, totals
from tests.games.party import Party
from tests.server import eventually

pytestmark = pytest.mark.django_db

DIE_AS_A_MATCH_ENDS = """
from games import signals
from tests.games.evenings import friends, played
signals.match_ended.receivers.clear()
played(friends())
"""


@contextmanager
def dying_after_the_commit():
    with mock.patch.object(signals.match_ended, "send"):
        yield


def times_called():
    return sum(Fact.objects.values_list("times_called", flat=True))


def test_a_match_is_counted_once_though_the_server_dies_as_it_ends():
    with dying_after_the_commit():
        match = played(friends(), "bullshit")
    assert (match.status, totals(), times_called()) == ("finished", [[], [], [], []], 0)
    for _sweep in range(2):
        count_waiting()
        count(match.pk)
        assert [record.played for record in models.Record.objects.all()] == [1, 1, 1]
        assert times_called() == match.moves.filter(move__contains='"call"').count()


def test_a_server_counts_what_an_earlier_one_left(own_server):
    own_server.kill()
    own_server.manage("shell", "-c", DIE_AS_A_MATCH_ENDS)
    assert query(own_server, "SELECT count(*) FROM games_record") == [(0,)]
    own_server.start()
    eventually(lambda: query(own_server, "SELECT played FROM games_record") == [(1,)] * 3)


@pytest.mark.parametrize("faulty", ["stats", "card_plays"])
def test_a_fault_in_the_stats_does_not_stop_a_match_from_ending(faulty, caplog):
    party = begun(friends(), "bullshit")
    with mock.patch.object(GAMES["bullshit"], faulty, side_effect=ZeroDivisionError):
        assert party.play_to_the_end().table.status == "finished"
    assert (totals(), times_called()) == ([[], [], [], []], 0)
    assert "ZeroDivisionError" in caplog.text
    count_waiting()
    assert [record.played for record in models.Record.objects.all()] == [1, 1, 1]


def test_an_outage_puts_off_the_counting_and_is_not_logged_as_a_bug(caplog):
    with dying_after_the_commit():
        match = played(friends())
    with mock.patch("games.storage.rows.select", side_effect=OperationalError("It is down.")):
        count(match.pk)
    assert "It is down." in caplog.text
    assert "Traceback" not in caplog.text
    count_waiting()
    assert [record.played for record in models.Record.objects.all()] == [1, 1, 1]


def test_a_rebuild_does_not_count_a_waiting_match_twice():
    with dying_after_the_commit():
        played(friends())
    call_command("rebuild_stats", stdout=StringIO())
    count_waiting()
    assert [record.played for record in models.Record.objects.all()] == [1, 1, 1]


@pytest.mark.django_db(transaction=True)
def test_matches_of_the_same_players_that_end_at_once_all_count():
    players = friends()
    with dying_after_the_commit():
        ended = [played(players[::way]).pk for way in (1, -1) * 2]
    together = Barrier(2 * len(ended))

    def count_in_a_worker(match):
        together.wait()
        try:
            count(match)
        finally:
            connection.close()

    with ThreadPoolExecutor(together.parties) as threads:
        list(threads.map(count_in_a_worker, ended * 2))
    counted = totals()
    assert [record["played"] for record in counted[0]] == [4, 4, 4]
    call_command("rebuild_stats", stdout=StringIO())
    assert totals() == counted


def test_an_abandoned_match_counts_for_nothing():
    party = begun(friends())
    party.do(party.host, play.End())
    assert totals() == [[], [], [], []]


@pytest.mark.parametrize("third", [seating.AddBot(), seating.AddFriend(name="Nour")])
def test_a_bot_or_a_shared_seat_leaves_a_match_unrated(third):
    party = Party("ohshit", players=friends()[:2], options=SHORT["ohshit"])
    party.do(party.host, third)
    party.start().play_to_the_end()
    assert (models.Record.objects.count(), models.Rating.objects.count()) == (2, 0)


def test_registering_after_the_start_does_not_make_a_match_rated():
    party = begun([*friends(), Player.new_guest("Nour")])
    Player.objects.update(is_guest=False)
    party.play_to_the_end()
    assert (models.Record.objects.count(), models.Rating.objects.count()) == (4, 0)


def test_rebuilding_from_the_logs_alone_gives_the_same_stats():
    players = friends()
    for game in [*SHORT, "ohshit"]:
        played(players, game)
    counted = totals()
    assert all(counted)
    models.CountedMatch.objects.update(figures=[])
    models.CountedMatch.objects.last().delete()
    models.Record.objects.update(won=99)
    models.Rating.objects.all().delete()
    call_command("rebuild_stats", stdout=(printed := StringIO()))
    assert printed.getvalue() == "Matches counted: 6\n"
    assert totals() == counted


@pytest.mark.parametrize(("away", "ratings"), [(False, 0), (True, 3)])
def test_removing_players_is_rated_only_if_they_had_gone(away, ratings):
    party = begun(friends(), "betshil")
    if away:
        models.Seat.objects.exclude(number=0).update(seen_at=0)
        party.do(None, presence.Lapse())
    for seat in (1, 2):
        party.do(party.host, leaving.Remove(seat=seat))
    assert (party.table.status, models.Rating.objects.count()) == ("finished", ratings)
