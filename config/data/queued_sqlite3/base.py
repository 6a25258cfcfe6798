"""SQLite has one writer at a time, and keeps no queue: the others sleep, and look again.

On a slow disk the moves hold the lock nearly all the time, so a request would seldom find it free.
Here it waits for a lock of Python's, which wakes it at once. SQLite's own lock still decides.
"""

import re
import sqlite3
import threading
from typing import Any

from django.db.backends.sqlite3 import base

# Staged cards are in a temporary table, which SQLite does not lock.
WRITES = re.compile(r"BEGIN|UPDATE|DELETE|INSERT (?!INTO staged_)")
turn = threading.Lock()


class Connection(sqlite3.Connection):
    has_turn = False
    seconds_to_wait = 0.0

    def take_turn(self) -> None:
        self.has_turn = self.has_turn or turn.acquire(timeout=self.seconds_to_wait)
        if not self.has_turn:
            raise sqlite3.OperationalError("database is locked")

    def end_turn(self) -> None:
        if self.has_turn and not self.in_transaction:
            self.has_turn = False
            turn.release()

    def commit(self) -> None:
        super().commit()  # If it fails, Django rolls back.
        self.end_turn()

    def rollback(self) -> None:
        super().rollback()
        self.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self.has_turn:
                self.has_turn = False
                turn.release()


class Cursor(base.SQLiteCursorWrapper):
    connection: Connection

    def execute(self, query: str, params: Any = None) -> Any:
        if self.connection.has_turn or not WRITES.match(query):
            return super().execute(query, params)
        self.connection.take_turn()
        try:
            return super().execute(query, params)
        finally:
            if self.description is None:  # Or it commits only once its rows have been read.
                self.connection.end_turn()

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django looks for each `%s` with a regular expression, which few statements need."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc]

    def close(self) -> None:
        super().close()
        self.connection.end_turn()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        connection = super().get_new_connection(conn_params | {"factory": Connection})
        connection.seconds_to_wait = conn_params["timeout"]
        return connection

    def create_cursor(self, name: str | None = None) -> Cursor:
        return self.connection.cursor(factory=Cursor)
