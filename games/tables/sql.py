"""Plain SQL for what runs on every move or heartbeat. The ORM takes longer than the move."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def run(statement: str, values: Sequence[Any] = ()) -> int:
    """Returns how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.rowcount


def rows(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


def insert(model: type[Model], **columns: Any) -> None:
    names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
    run(f'INSERT INTO {model._meta.db_table} ("{names}") VALUES ({marks})', [*columns.values()])


def update(model: type[Model], columns: dict[str, Any], **where: Any) -> int:
    changes = ", ".join([f'"{name}" = %s' for name in columns])
    tests = " AND ".join([f'"{name}" = %s' for name in where])
    statement = f"UPDATE {model._meta.db_table} SET {changes} WHERE {tests}"
    return run(statement, [*columns.values(), *where.values()])


def listed(ids: Iterable[int | None]) -> str:
    """Numbers are safe to write out, and there can be more than a statement has parameters."""
    return ", ".join([f"{number:d}" for number in ids if number is not None]) or "NULL"


def renew(model: type[Model], ids: Iterable[int | None], now: int) -> None:
    """Passes over rows that another worker is writing, so that two renewals cannot deadlock."""
    table = model._meta.db_table
    skip = "FOR UPDATE SKIP LOCKED" if connection.features.has_select_for_update else ""
    free = f"SELECT id FROM {table} WHERE id IN ({listed(ids)}) {skip}"
    run(f"UPDATE {table} SET seen_at = %s WHERE id IN ({free})", [now])
