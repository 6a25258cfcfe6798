"""Acting on each table's stored deadline.

The process that stored a deadline keeps a timer for it. The others step in only once it is
overdue, so they do not all race for every bot's turn.
"""

import asyncio
import logging

from games import clock
from games.live import outages
from games.live.hub import hub
from games.storage import database, sql
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import alarms, commands
from games.tables.act import act_live
from guards.refusals import Refusal

logger = logging.getLogger(__name__)

# With the time between sweeps, this stays well under `alarms.TOO_LATE`.
OVERDUE = 250
SECONDS_BETWEEN_SWEEPS = 0.5


async def attempt(code: str, caller: Person | None, command: commands.Command) -> None:
    """One broken table must not hold up the others. The next sweep tries again."""
    try:
        await database.run(lambda: act_live(code, caller, command, clock.now()), table=code)
    except Refusal:
        pass
    except Exception:
        logger.exception("Could not carry out %s", type(command).__name__)


class Timers:
    def __init__(self) -> None:
        self.pending: dict[str, asyncio.TimerHandle] = {}
        self.ticking: dict[asyncio.Task[None], str] = {}

    def schedule(self, table: Snapshot) -> None:
        if timer := self.pending.pop(table.code, None):
            timer.cancel()
        if table.due_at is not None:
            delay = max(0, table.due_at - clock.now() + 1) / 1000
            loop = asyncio.get_running_loop()
            self.pending[table.code] = loop.call_later(delay, self.expire, table)

    def expire(self, table: Snapshot) -> None:
        del self.pending[table.code]
        room = hub.rooms.get(table.code)
        # Or another process has changed the table since, and the deadline is now its own.
        if room is None or room.table.version <= table.version:
            self.tick(table.code)

    def tick(self, code: str) -> None:
        task = asyncio.create_task(attempt(code, None, alarms.Tick()))
        self.ticking[task] = code
        task.add_done_callback(self.ticking.pop)

    async def sweep(self) -> None:
        for code in await database.run(lambda: outages.interrupted_tables(clock.now())):
            await attempt(code, None, alarms.MakeUpForOutage())
        overdue = await database.run(sql.tables_due_before, clock.now() - OVERDUE)
        for code in set(overdue).difference(self.ticking.values()):
            self.tick(code)
