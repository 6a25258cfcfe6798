"""The simplest statements, made from a model. The ORM takes ten times as long to write them.

A match's deal, its end and its counting go through these. They send no signal, and use no manager.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model

from games.storage.sql import listed, rows

Row = TypeVar("Row", bound=Model)
# So that a statement stays under the 999 values that an older SQLite allows.
ROWS_AT_ONCE = 50


@cache
def fields_of(model: type[Model]) -> dict[str, Any]:
    """By the names of their columns."""
    return {field.attname: field for field in model._meta.concrete_fields}


def quoted(columns: Iterable[str], form: str = "{0}") -> str:
    return ", ".join(form.format(f'"{column}"') for column in columns)


def stored(model: type[Model], columns: Iterable[str], values: dict[str, Any]) -> list[Any]:
    database, fields = connections[DEFAULT_DB_ALIAS], fields_of(model)
    return [
        fields[name].get_db_prep_save(values[name], database)
        if isinstance(fields[name], JSONField)
        else values[name]
        for name in columns
    ]


def where(wanted: dict[str, Any]) -> tuple[str, list[Any]]:
    """A list or a set holds ids, any of which will do."""
    tests = [
        f'"{name}" IN ({listed(value)})' if isinstance(value, list | set) else f'"{name}" = %s'
        for name, value in wanted.items()
    ]
    return " AND ".join(tests), [v for v in wanted.values() if not isinstance(v, list | set)]


def values(model: type[Model], columns: Sequence[str], **wanted: Any) -> list[tuple[Any, ...]]:
    """In the model's own order, with any JSON still as text."""
    test, given = where(wanted)
    order = quoted(model._meta.ordering or [model._meta.pk.attname])
    table = model._meta.db_table
    return rows(f"SELECT {quoted(columns)} FROM {table} WHERE {test} ORDER BY {order}", given)


def select(model: type[Row], **wanted: Any) -> list[Row]:
    fields, found = fields_of(model), []
    for row in values(model, list(fields), **wanted):
        read = [
            json.loads(value) if isinstance(field, JSONField) and value is not None else value
            for field, value in zip(fields.values(), row, strict=True)
        ]
        found.append(model.from_db(DEFAULT_DB_ALIAS, list(fields), read))
    return found


def update(model: type[Model], wanted: dict[str, Any], **columns: Any) -> int:
    """Returns how many rows it found."""
    test, given = where(wanted)
    statement = f"UPDATE {model._meta.db_table} SET {quoted(columns, '{0} = %s')} WHERE {test}"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, [*stored(model, columns, columns), *given])
        return cursor.rowcount


@cache
def insertion(model: type[Model], count: int = 1) -> tuple[str, list[str]]:
    columns = [name for name in fields_of(model) if name != "id"]
    blanks = ", ".join([f"({', '.join('%s' for _ in columns)})"] * count)
    return f"INSERT INTO {model._meta.db_table} ({quoted(columns)}) VALUES {blanks}", columns


def create(row: Model) -> int:
    statement, columns = insertion(type(row))
    [(number,)] = rows(f"{statement} RETURNING id", stored(type(row), columns, vars(row)))
    return number


def insert(model: type[Row], new: Iterable[Row], on_conflict: str = "") -> None:
    waiting = iter(new)
    while batch := list(islice(waiting, ROWS_AT_ONCE)):
        statement, columns = insertion(model, len(batch))
        given = [value for row in batch for value in stored(model, columns, vars(row))]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(f"{statement} {on_conflict}", given)


def upsert(model: Any, new: Iterable[Model]) -> None:
    """A row that has the model's unique key already is overwritten."""
    [names] = model._meta.unique_together
    key = [model._meta.get_field(name).attname for name in names]
    rest = quoted((name for name in insertion(model)[1] if name not in key), "{0} = excluded.{0}")
    insert(model, new, f"ON CONFLICT ({quoted(key)}) DO UPDATE SET {rest}")
