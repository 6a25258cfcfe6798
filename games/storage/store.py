"""Loading and saving snapshots. The database is the truth; the cache only saves reading it."""

import operator
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from django.db import connection, transaction
from django.db.models import JSONField
from django.utils.translation import gettext_lazy as _

from games import models
from games.models import Presence
from games.storage import evenings, matches, moves, rows, sql
from games.storage.people import Sitter
from games.storage.snapshot import Snapshot
from games.storage.sql import TABLE_COLUMNS
from games.storage.updates import Update
from guards.refusals import Refusal

JSON_COLUMNS = [
    *(field.name for field in models.Table._meta.fields if isinstance(field, JSONField)),
    "seats",
]

# A snapshot stays here for as long as something else, such as a live room, holds it.
cache: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()


class ThisThread(threading.local):
    # What its open `one_commit` has stored. No other thread may build on that.
    uncommitted: dict[str, Snapshot] | None = None
    unwritten: moves.Unwritten | None = None
    # That of the connection which is in `one_commit`. Django is slow to find it again.
    on_commit: Callable[..., None] | None = None
    # Where `follow_up` sends its work, on a thread that has moves to get on with.
    postpone: Callable[[Callable[[], object]], object] | None = None
    # What the event loop is to be told, on the thread that carries out groups of jobs.
    news: list[Callable[[], object]] | None = None


this_thread = ThisThread()


class LostRaceError(Exception):
    """Someone else changed the table first."""


@contextmanager
def one_commit() -> Iterator[None]:
    """A transaction for many commands, each of which sees what the last one did."""
    with transaction.atomic():
        this_thread.uncommitted, this_thread.on_commit = {}, connection.on_commit
        try:
            yield
            require_no_swallowed_error()
        finally:
            this_thread.uncommitted = this_thread.on_commit = None


def require_no_swallowed_error() -> None:
    """After one, the commit would roll back, and say nothing."""
    connection.validate_no_broken_transaction()
    raw = connection.connection
    if connection.vendor == "postgresql" and raw.info.transaction_status.name != "INTRANS":
        sql.rows("SELECT 1")  # PostgreSQL refuses this, with the right error.


@contextmanager
def writing_moves_together() -> Iterator[None]:
    """Inside `one_commit`. If a rival has changed any of the tables, the whole commit fails."""
    unwritten = this_thread.unwritten = moves.Unwritten()
    try:
        with connection.execute_wrapper(unwritten.write_first):
            yield
        unwritten.write()
    finally:
        this_thread.unwritten = None
    if not unwritten.all_went_in:
        raise LostRaceError


def once_flushed(work: Callable[..., object], *arguments: Any, **named: Any) -> None:
    """A commit returns only after its flush. No fault in `work` passes for a failed commit."""
    (this_thread.on_commit or transaction.on_commit)(lambda: work(*arguments, **named), robust=True)


def follow_up(work: Callable[..., object], *arguments: Any, **named: Any) -> None:
    """As `once_flushed`, for work that the players need not wait for."""
    once_flushed(this_thread.postpone or operator.call, partial(work, *arguments, **named))


def remember(table: Snapshot) -> Snapshot:
    if this_thread.uncommitted is not None:
        this_thread.uncommitted[table.code] = table
    once_flushed(cache.__setitem__, table.code, table)
    return table


def cached(code: str) -> Snapshot | None:
    return (this_thread.uncommitted or {}).get(code) or cache.get(code)


def remembered(code: str) -> Snapshot:
    """Perhaps out of date, which saving will find out."""
    return cached(code) or load(code)


def current(code: str) -> Snapshot:
    table = cached(code)
    return table if table and is_current(table) else load(code, table)


def at_least(known: Snapshot, version: int) -> Snapshot:
    table = cached(known.code) or known
    return table if table.version >= version else load(known.code, table)


def is_current(table: Snapshot) -> bool:
    return sql.versions([table]) == {table.code: table.version}


def load(code: str, known: Snapshot | None = None) -> Snapshot:
    """An earlier snapshot of the table saves decoding its cards again."""
    running = known.running if known else None
    row = sql.read_table(code, running.id if running else None)
    if row is None:
        raise Refusal("not_found", _("There is no table with that code."))
    match = row.pop("match")
    row |= {name: msgspec.json.decode(row[name] or "[]") for name in JSON_COLUMNS}
    row["seats"].sort(key=lambda seat: seat["number"])
    table = msgspec.convert(row, Snapshot, strict=False)  # SQLite's JSON has 0 and 1 for booleans.
    if match["id"] is not None:
        table.match = matches.decode(table.rules, match, running)
        if table.match is None:
            return load(code)
    return remember(table)


def save(update: Update) -> Snapshot:
    table = update.table
    table.version += 1
    table.changed_at = update.now
    if not is_ordinary_move(update):
        with transaction.atomic():
            if evenings.has_rows_to_write(update):
                hold_table(update)
                evenings.save(update)
            save_table(update)
            if table.seats != update.before.seats:
                save_seats(update)
            matches.save(update)
    elif this_thread.unwritten:
        this_thread.unwritten.updates.append(update)
    elif not moves.write([update]):
        raise LostRaceError
    return remember(table)


def is_ordinary_move(update: Update) -> bool:
    """Nearly every change is one. The rest are rare enough for the ORM."""
    if len(update.moves) != 1 or update.meddler is not None or update.unsaid or update.credits:
        return False
    return update.table.has_only_moved_since(update.before)


def hold_table(update: Update) -> None:
    """So that a rival loses here, before it has written anything."""
    before = update.before
    if not models.Table.objects.filter(code=before.code, version=before.version).update(
        version=before.version
    ):
        raise LostRaceError


def save_table(update: Update) -> None:
    table, before = update.table, update.before
    columns: dict[str, Any] = {
        name: msgspec.to_builtins(getattr(table, name))
        for name in TABLE_COLUMNS
        if before.id is None or getattr(table, name) != getattr(before, name)
    }
    if before.id is None:
        table.id = models.Table.objects.create(**columns).pk
        return
    if table.code != before.code:  # Having looked at the table no longer lets anyone in.
        models.Onlooker.objects.filter(table=before.id).delete()
    if before.match and not table.match:
        columns["match_id"] = None
    if not rows.update(models.Table, {"id": before.id, "version": before.version}, **columns):
        raise LostRaceError


def save_seats(update: Update) -> None:
    table, seats = update.table, models.Seat.objects
    assert table.id is not None
    before: dict[int | None, tuple[int, Sitter]] = {
        sitter.id: (number, sitter) for number, sitter in enumerate(update.before.seats)
    }
    if gone := before.keys() - {sitter.id for sitter in table.seats}:
        seats.filter(pk__in=gone).delete()
    changed = []
    for number, sitter in enumerate(table.seats):
        if before.get(sitter.id) == (number, sitter):
            continue
        columns = {**msgspec.structs.asdict(sitter), "number": number}
        was_here = sitter.id in before and before[sitter.id][1].presence == Presence.HERE
        if sitter.presence == Presence.HERE and not was_here:
            columns["seen_at"] = update.now
        if sitter.id is None or sitter.id not in before:
            update.edit_seat(number, id=seats.create(table_id=table.id, **columns).pk)
        else:
            changed.append(columns)
    sql.write_seats(changed)
