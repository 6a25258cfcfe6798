"""Holds what a crowd was told against what the database kept."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing

import httpx
import psycopg

from games.tables.writing import MOST_REMEMBERED
from tests.faults.crowd import key_of
from tests.server import eventually

TOTALS = [
    "SELECT player_id, game, played, won, streak, best_streak FROM games_record",
    "SELECT player_id, game, opponent_id, played, ahead, behind FROM games_rivalry",
    "SELECT match_id FROM games_countedmatch",
]


def connection_to(server):
    if url := server.environment["DATABASE_URL"]:
        return closing(psycopg.connect(url, autocommit=True))
    return closing(sqlite3.connect(server.data / "sahra.sqlite3", isolation_level=None))


def query(server, statement):
    with connection_to(server) as connection:
        return connection.execute(statement).fetchall()


def audit(crowd, server):
    """Returns a line for the report."""
    check_moves(crowd, server)
    check_screens(crowd, server)
    check_written_cards(crowd, server)
    matches = check_stats(server)
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
    return (
        f"{matches} matches finished; {crowd.acknowledged.total()} moves acknowledged, "
        f"{crowd.in_doubt.total()} left unanswered; refusals: {dict(crowd.refusals)}"
    )


def check_moves(crowd, server):
    log = query(
        server,
        """SELECT code, played.id, move_count, number, move.prompt, seat, move, events
        FROM games_move AS move JOIN games_match AS played ON played.id = move.match_id
        JOIN games_table AS here ON here.id = played.table_id ORDER BY played.id, number""",
    )
    stored, told, numbers = Counter(), set(), defaultdict(list)
    for code, match, move_count, number, prompt, seat, move, events in log:
        numbers[match, move_count].append(number)
        told |= {(code, json.dumps(event, sort_keys=True)) for event in json.loads(events)}
        if seat is not None:
            stored[key_of(code, prompt, seat, json.loads(move))] += 1

    assert crowd.acknowledged
    assert not crowd.acknowledged - stored, "Acknowledged, and lost."
    assert max(stored.values()) == 1, "Stored twice."
    unexplained = stored - crowd.acknowledged - crowd.in_doubt
    assert not unexplained, f"Refused, and stored all the same: {unexplained}"
    assert not crowd.shown - told, "Shown to a player, and lost."
    assert all(found == list(range(count)) for (_, count), found in numbers.items())


def check_screens(crowd, server):
    for player in crowd.players:
        stored = httpx.get(
            f"{server.url}/api/v1/tables/{player.code}/",
            headers={"Authorization": f"Bearer {player.token}"},
            trust_env=False,
            timeout=30,
        ).json()
        for field in ("status", "match", "prompt", "view", "events", "winners"):
            assert player.table[field] == stored[field]


def check_written_cards(crowd, server):
    """Each that its writer was shown is at the table, or was dealt and made way for newer ones."""
    kept = str(query(server, "SELECT written FROM games_table"))
    dealt = str(query(server, "SELECT cards FROM games_frozencards"))
    assert any(text in dealt for text in crowd.written)
    for text in crowd.written:
        signature = text.partition(" at ")[0]
        made_way = text in dealt and kept.count(signature) >= MOST_REMEMBERED
        assert text in kept or made_way, f"Shown to its writer, and lost: {text}"


def check_stats(server):
    assert query(server, "SELECT DISTINCT status FROM games_match") == [("finished",)]
    eventually(lambda: not query(server, "SELECT id FROM games_match WHERE to_count"))
    [(matches,)] = query(server, "SELECT count(*) FROM games_match")
    played = dict(query(server, "SELECT player_id, played FROM games_record"))
    assert played == dict(
        query(server, "SELECT player_id, count(*) FROM games_participant GROUP BY 1")
    )
    counted = [sorted(query(server, totals)) for totals in TOTALS]
    server.manage("rebuild_stats")
    assert counted == [sorted(query(server, totals)) for totals in TOTALS]
    return matches
