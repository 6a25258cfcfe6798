"""Writing ordinary moves. All those of one commit go to the database together."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.storage.snapshot import MOVED
from games.storage.sql import as_json
from games.storage.updates import Update

Row = tuple[Any, ...]
moved_columns = attrgetter(*MOVED)

MOVE_TABLE = f"""UPDATE games_table SET {", ".join(f"{name} = %s" for name in MOVED)}
    WHERE id = %s AND version = %s"""
MOVE_MATCH = "UPDATE games_match SET state = %s, move_count = %s, moved_at = %s WHERE id = %s"
LOG = 'INSERT INTO games_move (match_id, number, prompt, seat, move, events, changes, "at")'
LOG_MOVE = f"{LOG} VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"

# PostgreSQL is a round trip away, so one statement does all three, from the same rows as JSON.
# It locks tables in the order of their codes, as every worker does.
ALL_AT_ONCE = f"""WITH held AS MATERIALIZED (
        SELECT id FROM games_table WHERE id = ANY (%(table_ids)s)
        ORDER BY code FOR NO KEY UPDATE {{if_locked}}
    ), won AS (
        UPDATE games_table
        SET {", ".join(f"{name} = (r ->> {n})::bigint" for n, name in enumerate(MOVED))}
        FROM jsonb_array_elements(%(tables)s) AS r
        WHERE id = ANY (ARRAY(SELECT id FROM held))
            AND id = (r ->> -2)::bigint AND version = (r ->> -1)::bigint
        RETURNING match_id
    ), progress AS (
        UPDATE games_match
        SET state = r ->> 0, move_count = (r ->> 1)::int, moved_at = (r ->> 2)::bigint
        FROM jsonb_array_elements(%(matches)s) AS r
        WHERE id = ANY (ARRAY(SELECT match_id FROM won)) AND id = (r ->> 3)::bigint
    ), logged AS (
        {LOG} SELECT match_id, (r ->> 1)::int, (r ->> 2)::bigint, (r ->> 3)::int,
            r ->> 4, r ->> 5, r ->> 6, (r ->> 7)::bigint
        FROM jsonb_array_elements(%(entries)s) AS r JOIN won ON match_id = (r ->> 0)::bigint
    ) SELECT count(*) FROM won"""


def write(updates: Sequence[Update], waits: bool = True) -> bool:
    """False if a table is no longer at the version that was changed or, unless it `waits`, is busy.

    Nothing is then written of that table. If there were others, the caller must roll back.
    """
    tables, matches, entries = rows_of(updates)
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            given = {"tables": tables, "matches": matches, "entries": entries}
            ids = {"table_ids": [table[-2] for table in tables]}
            statement = ALL_AT_ONCE.format(if_locked="" if waits else "SKIP LOCKED")
            cursor.execute(statement, {name: as_json(r) for name, r in given.items()} | ids)
            return cursor.fetchone()[0] == len(tables)
        with transaction.atomic(savepoint=False):
            cursor.executemany(MOVE_TABLE, tables)
            if won := cursor.rowcount == len(tables):
                cursor.executemany(MOVE_MATCH, matches)
                cursor.executemany(LOG_MOVE, entries)
            return won


def rows_of(updates: Sequence[Update]) -> tuple[list[Row], list[Row], list[Row]]:
    """Every move is logged. A table that moved several times stores only its last state."""
    first = {update.table.id: update.before.version for update in reversed(updates)}
    last = {update.table.id: update.table for update in updates}
    tables = [(*moved_columns(table), pk, first[pk]) for pk, table in last.items()]
    played = [table.match for table in last.values() if table.match]
    matches = [(as_json(m.state), m.move_count, m.moved_at, m.id) for m in played]
    return tables, matches, list(map(log_entry, updates))


def log_entry(update: Update) -> Row:
    match, [logged] = update.table.match, update.moves
    assert match
    texts = map(as_json, (logged.move, logged.events, logged.changes))
    return (match.id, logged.number, logged.prompt, logged.seat, *texts, update.now)


class Unwritten:
    """Moves that a transaction has accepted in the hope that nobody has changed their tables.

    They are written before any other statement runs, so no query can tell that they waited.
    """

    def __init__(self) -> None:
        self.updates: list[Update] = []
        self.all_went_in = True

    def write(self) -> None:
        if updates := self.updates:
            # False until it returns, in case the statement fails and its error is swallowed.
            self.updates, so_far, self.all_went_in = [], self.all_went_in, False
            # Waiting for one busy table could time out, and that would fail all the others.
            self.all_went_in = write(updates, waits=False) and so_far

    def write_first(self, execute: Callable[..., Any], *statement: Any) -> Any:
        """For Django's `execute_wrapper`."""
        self.write()
        return execute(*statement)
