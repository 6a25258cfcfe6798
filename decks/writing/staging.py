"""Writes any number of cards, and their history, in a few statements.

SQLite has one writer, and live games write on every move. The ORM would spend seconds of the
write lock preparing rows, so they are first staged in a temporary table, which takes no lock.
The transaction is then a few INSERT ... SELECT statements that run inside the database.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import DateField, JSONField

from decks.models import Card, Change, Fact

PARAMETERS_PER_QUERY = 990
# django-simple-history's marks.
ADDED, EDITED, DELETED = "+", "~", "-"


class Stage:
    """One model's rows, waiting in a temporary table. Only our own names are put into the SQL."""

    def __init__(self, model: type[Card], rows: list[tuple[str, Card]]) -> None:
        self.model, self.rows = model, rows
        self.live = model._meta.db_table
        self.name = f"staged_{self.live}"
        self.columns = [field.attname for field in model._meta.fields]

    @contextmanager
    def filled(self) -> Iterator["Stage"]:
        run(
            f"CREATE TEMPORARY TABLE {self.name} AS SELECT CAST(NULL AS text) AS mark, "
            f"0 AS place, {listed(self.columns)} FROM {self.live} WHERE 1 = 0"
        )
        try:
            self.fill()
            yield self
        finally:
            if not connection.needs_rollback:
                run(f"DROP TABLE {self.name}")

    def fill(self) -> None:
        database, fields = connections[DEFAULT_DB_ALIAS], self.model._meta.fields
        blanks = f"({', '.join(['%s'] * (len(fields) + 2))})"
        numbered, values_of = enumerate(self.rows), attrgetter(*self.columns)
        # Text, numbers and truth values go to the driver as they are.
        adapted = [
            (n, field, field.get_default(), field.get_db_prep_save(field.get_default(), database))
            for n, field in enumerate(fields)
            if isinstance(field, JSONField | DateField)
        ]
        while rows := list(islice(numbered, PARAMETERS_PER_QUERY // (len(fields) + 2))):
            values: list[Any] = []
            for place, (mark, card) in rows:
                row = list(values_of(card))
                for n, field, default, prepared in adapted:
                    is_default = row[n] == default
                    row[n] = prepared if is_default else field.get_db_prep_save(row[n], database)
                values += [mark, place, *row]
            run(f"INSERT INTO {self.name} VALUES {', '.join([blanks] * len(rows))}", values)

    def is_up_to_date(self) -> bool:
        """Whether nobody has changed or deleted any of these cards since they were read."""
        outdated = run(
            f"SELECT 1 FROM {self.name} s LEFT JOIN {self.live} t ON t.id = s.id "
            f"AND t.version = s.version - CASE s.mark WHEN '{EDITED}' THEN 1 ELSE 0 END "
            f"WHERE s.mark <> '{ADDED}' AND t.id IS NULL LIMIT 1"
        )
        return not outdated

    def apply(self, change: Change, new_pack_id: int | None) -> None:
        live, staged = self.live, self.name
        if new_pack_id:
            run(f"UPDATE {staged} SET pack_id = %s WHERE pack_id IS NULL", [new_pack_id])
        self.record(change, f"= '{DELETED}'")
        run(f"DELETE FROM {live} WHERE id IN (SELECT id FROM {staged} WHERE mark = '{DELETED}')")
        if self.model is Fact:  # Facts that change places would collide halfway through.
            run(
                f"UPDATE {live} SET face = NULL WHERE id IN (SELECT s.id FROM {staged} s "
                f"JOIN {live} t ON t.id = s.id WHERE t.face <> s.face OR t.deck <> s.deck "
                "OR t.card_number <> s.card_number OR t.pack_id <> s.pack_id)"
            )
        updates = ", ".join(f'"{c}" = excluded."{c}"' for c in self.model.written_fields())
        run(
            f"INSERT INTO {live} ({listed(self.columns)}) SELECT {listed(self.columns)} "
            f"FROM {staged} WHERE id IS NOT NULL AND mark <> '{DELETED}' "
            f"ON CONFLICT (id) DO UPDATE SET {updates}"
        )
        fresh = listed(column for column in self.columns if column != "id")
        run(
            f"INSERT INTO {live} ({fresh}) SELECT {fresh} FROM {staged} "
            "WHERE id IS NULL ORDER BY place"
        )
        self.record(change, f"<> '{DELETED}'")

    def record(self, change: Change, marks: str) -> None:
        # CROSS JOIN makes SQLite start from the staged rows, however large the pack is.
        source = (
            f"{self.name} s CROSS JOIN {self.live} t "
            f"WHERE t.pack_id = s.pack_id AND t.uid = s.uid AND s.mark {marks}"
        )
        add_history(self.model, change, "s.mark", source)


def record_as_stored(model: type[Card], ids: list[int], change: Change) -> None:
    if ids:
        source = f"{model._meta.db_table} t WHERE t.id IN ({', '.join(f'{pk:d}' for pk in ids)})"
        add_history(model, change, f"'{EDITED}'", source)


def add_history(model: type[Card], change: Change, mark: str, source: str) -> None:
    """`source` selects the cards, as `t`."""
    if not change.pk:
        return
    columns = [field.attname for field in model._meta.fields]
    run(
        f"INSERT INTO {model.history.model._meta.db_table} ({listed(columns)}, "
        "history_type, history_date, history_user_id, change_id) "
        f"SELECT {listed(columns, 't.')}, {mark}, %s, CAST(%s AS bigint), %s FROM {source}",
        [connection.ops.adapt_datetimefield_value(change.made_at), change.author_id, change.pk],
    )


def listed(columns: Iterable[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{column}"' for column in columns)


def run(sql: str, parameters: list[Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []
