"""Bringing this process's rooms up to the database, whoever changed it."""

import contextlib
from collections.abc import Mapping

from games.live.hub import Room, hub
from games.storage import database, sql, store
from games.storage.snapshot import Snapshot
from guards.refusals import Refusal


def latest(known: list[Snapshot], announced: Mapping[str, int | None]) -> dict[str, Snapshot]:
    """One query for the versions that were not announced, and one for each table that moved."""
    unsure = [table for table in known if not announced.get(table.code)]
    versions = {**announced, **sql.versions(unsure)} if unsure else announced
    tables = {}
    for table in known:
        if version := versions.get(table.code):
            with contextlib.suppress(Refusal):  # It has just been removed.
                tables[table.code] = store.at_least(table, version)
    return tables


async def catch_up(rooms: list[Room], announced: Mapping[str, int | None] | None = None) -> None:
    tables = await database.run(latest, [room.table for room in rooms], announced or {})
    for room in rooms:
        if table := tables.get(room.table.code):
            if announced is None and table.version > room.table.version:
                hub.announce_room(table.code)  # Whoever moved it has not heard of this room.
            hub.publish(table)
        else:
            hub.close(room.table.code)
