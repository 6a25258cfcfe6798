"""The database thread, and what reaches the disk."""

import asyncio
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from threading import Event

import pytest
from django.db import Error, IntegrityError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games import models, signals
from games.storage import database, moves, sql, store
from games.tables import play, reactions, seating
from games.tables.act import act
from guards.refusals import Refusal
from tests.games.party import Party
from tests.games.programs import Program
from tests.server import eventually

pytestmark = pytest.mark.django_db(transaction=True)


def together(*works):
    async def ask():
        return await asyncio.gather(*map(database.run, works), return_exceptions=True)

    return asyncio.run(ask())


def next_move(party):
    table = party.table
    move = play.Move(prompt=table.prompt, move=party.offered(table)[0][1])
    return partial(party.do, party.host, move)


def stored_version(party):
    """As another thread's connection finds it."""
    with ThreadPoolExecutor(1) as other:
        version = other.submit(lambda: party.table.version).result()
        other.submit(lambda: connection.close()).result()
    return version


def test_waiting_moves_share_a_commit_and_nobody_hears_of_them_before_it():
    parties = [Party("ohshit").start() for _ in range(3)]
    before, told = [party.table.version for party in parties], []

    def listen(table, **signal):
        told.append(table.code)

    def look():
        return [stored_version(party) for party in parties], list(told)

    signals.table_changed.connect(listen)
    assert together(*map(next_move, parties), look)[-1] == (before, [])
    assert look() == ([version + 1 for version in before], [party.code for party in parties])


def test_a_command_sees_what_an_earlier_one_of_its_group_did():
    party = Party("ohshit").start()
    table, repeat = together(*[next_move(party)] * 2)
    assert (table.version, repeat.code) == (party.table.version, "stale")


def two_moves(party):
    def play_on():
        table = store.remembered(party.code)
        seat, move = party.offered(table)[0]
        return act(party.code, party.people[seat], play.Move(table.prompt, move), party.now)

    return play_on, play_on


def logged(party):
    numbers = models.Move.objects.filter(match=party.table.match.id).values_list(
        "number", flat=True
    )
    return list(numbers), store.load(party.code).match.state


def test_a_group_s_moves_take_no_more_statements_than_one_does():
    parties, statements = [Party("ohshit").start() for _ in range(4)], []

    def count(execute, *statement):
        statements.append(statement)
        return execute(*statement)

    def cost(*works):
        statements.clear()
        together(lambda: connection.execute_wrappers.insert(0, count))
        outcomes = together(*works)
        together(lambda: connection.execute_wrappers.remove(count))
        return sum("games_" in sql for sql, *_ in statements), outcomes

    held = [party.table for party in parties]
    alone, _ = cost(two_moves(parties[0])[0])
    shared, outcomes = cost(*(move for party in parties[1:] for move in two_moves(party)))
    assert 0 < alone == shared
    for party, before, after in zip(parties[1:], held[1:], outcomes[1::2], strict=True):
        assert after.version == party.table.version == before.version + 2
        assert logged(party) == ([0, 1, 2], after.match.state)


@pytest.mark.parametrize("then", [(), (partial(sql.rows, "SELECT 1"),)])
def test_a_move_on_a_table_that_another_process_changed_is_refused_and_the_rest_stand(then):
    ours, theirs = (Party("ohshit").start() for _ in range(2))
    late, stale = next_move(theirs), theirs.table
    rival = late()
    store.cache[theirs.code] = stale
    table, refusal, *_ = together(next_move(ours), late, *then)
    assert (refusal.code, logged(theirs)) == ("stale", ([0, 1], rival.match.state))
    assert logged(ours) == ([0, 1], table.match.state)


def test_a_reaction_is_shown_once_though_its_group_runs_twice():
    party, shown = Party("ohshit").start(), []
    late, stale = next_move(party), party.table
    late()
    store.cache[party.code] = stale

    def listen(emoji, **signal):
        shown.append(emoji)

    signals.reacted.connect(listen)
    together(late, partial(party.do, party.host, reactions.React("👏")))
    assert shown == ["👏"]


def test_moves_are_not_lost_when_a_later_job_swallows_the_error_that_writing_them_met(monkeypatch):
    party, faults, write = Party("ohshit").start(), [IntegrityError()], moves.write

    def fail_once(updates, **options):
        if faults:
            raise faults.pop()
        return write(updates, **options)

    def swallow():
        with suppress(Error):
            sql.rows("SELECT 1")

    monkeypatch.setattr(moves, "write", fail_once)
    table, _ = together(next_move(party), swallow)
    assert (faults, logged(party)) == ([], ([0, 1], table.match.state))


if connection.vendor == "postgresql":  # SQLite locks all tables or none.

    def test_a_table_that_stays_locked_fails_no_other_table_s_move():
        busy, free = sorted((Party("ohshit").start() for _ in range(2)), key=lambda p: p.code)
        held = [busy.table, free.table]
        works = (
            partial(sql.rows, "SELECT set_config('lock_timeout', '50ms', false)"),
            *map(next_move, (busy, free)),
        )
        with transaction.atomic():
            models.Table.objects.select_for_update().get(code=busy.code)
            _, refusal, table = together(*works)
        assert (refusal.code, table.version) == ("unavailable", held[1].version + 1)
        assert logged(free) == ([0, 1], table.match.state)


def fail_at_the_commit():
    models.Onlooker.objects.create(table_id=-1, player_id=-1)


def fail_at_once():
    sql.rows("SELECT nothing FROM nowhere")


def fail_quietly():
    with suppress(Error), transaction.atomic(savepoint=False):
        fail_at_once()


@pytest.mark.parametrize("fault", [fail_at_the_commit, fail_at_once, fail_quietly])
def test_a_command_that_the_database_refuses_takes_no_other_with_it(fault):
    first, last = (Party("ohshit").start() for _ in range(2))
    versions = [first.table.version + 1, last.table.version + 1]
    one, failure, other = together(next_move(first), fault, next_move(last))
    assert isinstance(failure, Refusal) or fault is fail_quietly
    assert [one.version, other.version] == [first.table.version, last.table.version] == versions


def test_a_commit_that_may_have_gone_through_is_not_tried_again(monkeypatch):
    party, commit = Party("ohshit"), BaseDatabaseWrapper.commit

    def lose_the_answer(self):
        commit(self)
        raise OperationalError("the connection was lost")

    with monkeypatch.context() as patched:
        patched.setattr(BaseDatabaseWrapper, "commit", lose_the_answer)
        outcomes = together(*[partial(party.do, party.host, seating.AddBot())] * 2)
    assert [outcome.code for outcome in outcomes] == ["unavailable"] * 2
    assert len(party.table.seats) == 5


def test_a_move_does_not_queue_behind_a_pile_of_slow_work():
    done, moved = [], Event()

    def open_a_socket():
        # On PostgreSQL it has a thread of its own, and can wait there.
        done.append(connection.vendor == "sqlite" or moved.wait(20))

    async def move_during_a_rush():
        rush = [database.run_slow(open_a_socket) for _ in range(10)]
        await asyncio.gather(*rush, database.run(lambda: (done.append("move"), moved.set())))

    asyncio.run(move_during_a_rush())
    assert done == ["move", *[True] * 10]


def test_a_stuck_database_does_not_hold_up_the_event_loop():
    freed = Event()

    async def free_it_from_the_loop():
        # The job gives up by itself, and so fails the test, if the loop stands still that long.
        stuck = asyncio.create_task(database.run(freed.wait, 3))
        for _turn in range(3):
            await asyncio.sleep(0)
        freed.set()
        return await stuck

    assert asyncio.run(free_it_from_the_loop()) is True


def test_jobs_asked_for_together_run_in_order_and_fail_alone():
    done = []

    async def ask():
        jobs = [(done.append, 1), (int, "two"), (done.append, 3)]
        return await asyncio.gather(*(database.run(*job) for job in jobs), return_exceptions=True)

    assert [type(outcome) for outcome in asyncio.run(ask())] == [type(None), ValueError, type(None)]
    assert done == [1, 3]


def test_a_change_soon_reaches_the_database_file_and_not_just_its_log(own_server, tmp_path):
    def codes_without_the_log():
        copy = shutil.copy(own_server.data / "sahra.sqlite3", tmp_path / "copy.sqlite3")
        with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as alone:
            try:
                return [code for (code,) in alone.execute("SELECT code FROM games_table")]
            except sqlite3.DatabaseError:  # Copied in the middle of a checkpoint.
                return []

    rami = Program(own_server, "Rami").host("ohshit")
    eventually(lambda: rami.code in codes_without_the_log(), 20)


def test_a_failed_constraint_is_logged_as_a_fault_and_not_told_as_an_outage(caplog):
    def break_one():
        raise IntegrityError("FOREIGN KEY constraint failed")

    with pytest.raises(Refusal) as refused:
        asyncio.run(database.run(break_one))
    assert (refused.value.status, caplog.records[-1].levelname) == (500, "ERROR")
