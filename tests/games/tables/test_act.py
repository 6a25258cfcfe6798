"""The database decides."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec
import pytest
from django.db import connection

from games import models, signals
from games.registry import GAMES
from games.storage import store
from games.storage.diffs import patch
from games.tables import leaving, lobby, play, starting
from guards.refusals import Refusal
from tests.games.party import Party
from tests.games.tables.refused import refused


def at_once(party, *requests):
    """Each request from a thread of its own. Gives the refusal's code, or None."""
    together = Barrier(len(requests))

    def send(request):
        together.wait()
        try:
            party.do(*request)
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return None

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests))


@pytest.mark.django_db(transaction=True)
def test_s10_the_same_move_sent_four_times_at_once_is_made_once():
    party = Party("ohshit").start()
    move = play.Move(prompt=party.table.prompt, move=party.offered()[0][1])
    assert at_once(party, *[(party.host, move)] * 4).count("stale") == 3
    assert models.Move.objects.filter(seat=0).count() == 1


@pytest.mark.django_db(transaction=True)
def test_s8_a_game_never_starts_short_of_players():
    for _ in range(15):
        party = Party("ohshit", ["Rami", "Lea"])
        answers = at_once(party, (party.host, starting.Start()), (party.people[1], leaving.Leave()))
        outcome = (answers[0], party.table.status, len(party.table.seats))
        assert outcome in [(None, "playing", 2), ("too_few_players", "lobby", 1)]


def test_a_stale_cache_neither_refuses_a_good_move_nor_accepts_a_bad_one():
    party = Party("ohshit").start()
    old = party.table
    first = play.Move(prompt=old.prompt, move=party.offered()[0][1])
    party.do(party.host, first)

    store.cache[party.code] = old  # As in a process that has not heard yet.
    with pytest.raises(Refusal, match="stale"):
        party.do(party.host, first)
    second = play.Move(prompt=old.prompt + 1, move=party.offered()[0][1])
    store.cache[party.code] = old
    assert party.do(party.people[1], second).match.state.turn == 2


@pytest.mark.django_db(transaction=True)
def test_nobody_is_told_of_a_move_that_could_not_be_stored():
    party, told = Party("ohshit").start(), []
    version = party.table.version

    def full_disk(execute, sql, *rest):
        if "INSERT INTO games_move" in sql:
            raise OSError("disk full")
        return execute(sql, *rest)

    def listen(table, **signal):
        told.append(table.version)

    signals.table_changed.connect(listen)
    with connection.execute_wrapper(full_disk), pytest.raises(OSError, match="disk full"):
        party.move(*party.offered()[0])
    assert (told, store.load(party.code).version) == ([], version)
    party.move(*party.offered()[0])
    assert told == [version + 1]


@pytest.mark.parametrize("game", GAMES)
def test_what_is_stored_after_each_move_is_the_whole_table(packs, game):
    party = Party(game, options={"deck_size": 3} if game == "bullshit" else None).start()

    def check(table):
        assert msgspec.to_builtins(store.load(party.code)) == msgspec.to_builtins(table)
        return not table.running

    assert party.play_until(check)
    replayed = None
    for changes in models.Move.objects.values_list("changes", flat=True):
        replayed = patch(replayed, msgspec.json.decode(changes))
    assert replayed == msgspec.to_builtins(party.table.match.views)


def test_version_prompt_and_tally_carry_on_into_the_next_game(packs):
    party = Party("ohshit").start().play_to_the_end()
    ended = party.table
    winner = ended.match.state.ending.winners[0]
    assert models.Participant.objects.get(won=True).seat == winner
    party.do(party.host, lobby.Next(game="betshil"))
    table = party.start().table
    assert (table.version > ended.version, table.prompt > ended.prompt) == (True, True)
    assert table.match.events[0]["seq"] == ended.match.events[-1]["seq"] + 1
    assert [sitter.wins for sitter in table.seats] == [int(seat == winner) for seat in range(3)]


def test_an_aside_is_no_move_and_a_move_is_no_aside(packs):
    party = Party("bullshit").start()
    party.play_until(lambda table: table.match.views.view.phase == "call")
    prompt, guess = party.table.prompt, {"type": "side_guess", "call": "no_bull"}
    assert refused(party, party.people[1], play.Move(prompt=prompt, move=guess)) == "illegal_move"
    call = play.Aside(prompt=prompt, move=party.offered()[0][1])
    assert refused(party, party.host, call) == "illegal_move"
    assert party.move(1, guess, play.Aside).prompt == prompt
