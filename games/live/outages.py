"""Noticing that no worker has been running, so that the time does not count against any clock."""

from games import models
from games.live.models import Pulse
from games.rules.base import Millis
from games.storage import sql
from games.tables.alarms import TOO_LATE

BETWEEN_PULSES = 500


def interrupted_tables(now: Millis) -> list[str]:
    """Takes the pulse. After a gap in it, one worker is told which tables were kept waiting."""
    if not sql.is_any_table_due():
        return []  # So an idle server writes nothing.
    last = Pulse.objects.get_or_create(pk=1, defaults={"at": 0})[0].at
    is_ours = now - last >= BETWEEN_PULSES and Pulse.objects.filter(at=last).update(at=now)
    if not is_ours or now - last <= TOO_LATE:
        return []
    waiting = models.Table.objects.filter(due_at__isnull=False, match__moved_at__lt=now - TOO_LATE)
    return list(waiting.values_list("code", flat=True))
