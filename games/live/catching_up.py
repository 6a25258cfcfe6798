"""Bringing this process's rooms up to the database, whoever changed it."""

from collections.abc import Collection

from games.live import database
from games.live.hub import hub
from games.tables import store
from games.tables.snapshot import Snapshot


def compare(known: list[Snapshot]) -> tuple[list[Snapshot], list[str]]:
    """The tables that have moved on, and the codes of those that are gone."""
    stored = store.versions(known)
    newer = [store.at_least(t.code, v) for t in known if (v := stored.get(t.code, 0)) > t.version]
    return newer, [table.code for table in known if table.code not in stored]


async def catch_up(codes: Collection[str] | None = None) -> None:
    """One query for all the rooms, or for those named."""
    rooms = hub.rooms.keys() if codes is None else hub.rooms.keys() & codes
    if not rooms:
        return
    newer, gone = await database.run(compare, [hub.rooms[code].table for code in rooms])
    for table in newer:
        hub.publish(table)
    for code in gone:
        hub.dismiss(code)
