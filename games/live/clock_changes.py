"""Carrying on when the machine's clock goes back, which leaves stored times in the future."""

import time

from games import clock, models
from games.live.models import Pulse, Socket
from games.live.timers import attempt
from games.rules.base import Millis
from games.storage import database
from games.tables import alarms
from games.tables.alarms import CLOCK_WENT_BACK
from guards import rates


def bring_back(now: Millis) -> list[str]:
    """Brings leases back to the present, and returns the tables whose clocks must restart."""
    future = now + CLOCK_WENT_BACK
    for model in (models.Seat, Socket):
        model._default_manager.filter(seen_at__gt=future).update(seen_at=now)
    Pulse.objects.filter(at__gt=future).update(at=now)
    waiting = models.Table.objects.filter(due_at__isnull=False, changed_at__gt=future)
    return list(waiting.values_list("code", flat=True))


class ClockWatch:
    def __init__(self) -> None:
        # Unknown at first, since the clock may have gone back while the server was down.
        self.lead: float | None = None

    async def sweep(self) -> None:
        lead = clock.now() - time.monotonic() * 1000
        if self.lead is None or lead < self.lead - CLOCK_WENT_BACK:
            if self.lead is not None:
                rates.counters("memory://").storage.reset()
            for code in await database.run(bring_back, clock.now()):
                await attempt(code, None, alarms.Tick())
        self.lead = lead
