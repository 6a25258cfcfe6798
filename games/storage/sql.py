"""Plain SQL for what a move or a sweep waits on. There, the ORM takes longer than the work."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.utils import timezone

from games.rules.base import Millis
from games.storage.people import Sitter
from games.storage.snapshot import RECENT_EVENTS, Snapshot

TABLE_COLUMNS = [name for name in Snapshot.__struct_fields__ if name not in ("seats", "match")]
MATCH_COLUMNS = ["id", "state", "move_count", "moved_at", "awards"]
# Each database's functions for a JSON array of rows, and for a JSON object.
JSON_FUNCTIONS = {
    "sqlite": ("json_group_array", "json_object"),
    "postgresql": ("json_agg", "json_build_object"),
}


def as_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def rows(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


def listed(ids: Iterable[int | None]) -> str:
    """Numbers are safe to write out, and there can be more than a statement has parameters."""
    return ", ".join([f"{number:d}" for number in ids if number is not None]) or "NULL"


def write_places(results: Sequence[tuple[int | None, bool, bool, str, int, int]]) -> None:
    statement = """UPDATE games_participant SET place = %s, won = %s, "left" = %s,
        "character" = %s WHERE match_id = %s AND seat = %s"""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(statement, results)


def write_seats(seats: Sequence[dict[str, Any]]) -> None:
    """A start, or one leaver in a lobby, can renumber a whole crowd."""
    names = [name for name in ("number", *Sitter.__struct_fields__) if name != "id"]
    columns = ", ".join(f'"{name}" = %s' for name in names)
    statement = f"UPDATE games_seat SET {columns}, seen_at = COALESCE(%s, seen_at) WHERE id = %s"
    if values := [[seat.get(name) for name in (*names, "seen_at", "id")] for seat in seats]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(statement, values)


@cache
def table_query(vendor: str) -> str:
    array_of, an_object = JSON_FUNCTIONS[vendor]
    seat = ", ".join(f"'{name}', s.\"{name}\"" for name in ("number", *Sitter.__struct_fields__))
    columns = [f"t.{name}" for name in TABLE_COLUMNS] + [f"m.{name}" for name in MATCH_COLUMNS]
    return f"""SELECT {", ".join(columns)},
        EXISTS (SELECT 1 FROM games_ratedmatch WHERE match_id = m.id),
        CASE WHEN m.id = %s AND m.status = 'playing' THEN NULL
            ELSE COALESCE((SELECT cards FROM games_frozencards WHERE match_id = m.id), '[]') END,
        (SELECT CAST({array_of}({an_object}({seat})) AS text)
            FROM games_seat AS s WHERE s.table_id = t.id),
        (SELECT CAST({array_of}(events) AS text) FROM (
            SELECT events FROM games_move WHERE match_id = m.id AND events <> '[]'
            ORDER BY number DESC LIMIT {RECENT_EVENTS}) AS latest)
        FROM games_table AS t LEFT JOIN games_match AS m ON m.id = t.match_id WHERE t.code = %s"""


def read_table(code: str, known_match: int | None) -> dict[str, Any] | None:
    """One query, so that all of it belongs to one version. A known match's cards are left out."""
    query = table_query(connections[DEFAULT_DB_ALIAS].vendor)
    for row in rows(query, [known_match, code]):
        *match, rated, cards, seats, events = row[len(TABLE_COLUMNS) :]
        return dict(zip(TABLE_COLUMNS, row, strict=False)) | {
            "seats": seats,
            "match": dict(zip(MATCH_COLUMNS, match, strict=True))
            | {"rated": bool(rated), "cards": cards, "events": events},
        }
    return None


def versions(tables: Iterable[Snapshot]) -> dict[str, int]:
    ids = listed(table.id for table in tables)
    return dict(rows(f"SELECT code, version FROM games_table WHERE id IN ({ids})"))


def tables_due_before(limit: Millis) -> list[str]:
    return [code for (code,) in rows("SELECT code FROM games_table WHERE due_at < %s", [limit])]


def is_any_table_due() -> bool:
    return bool(rows("SELECT 1 FROM games_table WHERE due_at IS NOT NULL LIMIT 1"))


def still_valid(credentials: set[str], players: set[int]) -> set[str]:
    """Of these tokens, sessions and passwords' hashes. A new password ends a session."""
    active = f"p.is_active AND p.id IN ({listed(players)})"
    statement = f"""SELECT password FROM accounts_player AS p WHERE {active}
        UNION ALL SELECT digest FROM accounts_token JOIN accounts_player AS p ON p.id = player_id
            WHERE {active}
        UNION ALL SELECT session_key FROM django_session
            WHERE expire_date > %s AND session_key IN ({", ".join(["%s"] * len(credentials))})"""
    now = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(timezone.now())
    return credentials.intersection(row[0] for row in rows(statement, [now, *credentials]))


def leases_older_than(seats: Iterable[int | None], limit: Millis) -> list[int]:
    older = f"SELECT id FROM games_seat WHERE id IN ({listed(seats)}) AND seen_at < %s"
    return [seat for (seat,) in rows(older, [limit])]


def renew_leases(model: type[Model], ids: Collection[int | None], now: Millis) -> None:
    """Passes over rows that another worker is writing, so that two renewals cannot deadlock."""
    if not ids:
        return
    database, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    skip = "FOR UPDATE SKIP LOCKED" if database.features.has_select_for_update else ""
    free = f"SELECT id FROM {table} WHERE id IN ({listed(ids)}) {skip}"
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {table} SET seen_at = %s WHERE id IN ({free})", [now])
