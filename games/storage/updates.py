"""A change to a table, ready to be stored."""

from typing import Any

import msgspec
from msgspec import Struct

from games.rules.base import Millis, Move, Seat
from games.rules.game import Unsaid
from games.rules.views import StoredEvent
from games.storage.diffs import Changes
from games.storage.occasions import Credit
from games.storage.snapshot import Snapshot


class LoggedMove(Struct):
    number: int
    prompt: int
    seat: Seat | None
    move: Move | None
    events: list[StoredEvent]
    changes: Changes


class Update:
    """`table` is a shallow copy of `before`: replace its lists, never alter them."""

    def __init__(self, before: Snapshot, now: Millis) -> None:
        self.before, self.now = before, now
        self.table = msgspec.structs.replace(
            before, match=before.match and msgspec.structs.replace(before.match)
        )
        self.moves: list[LoggedMove] = []
        # For the rating: a host who has just tilted the match, or has ended it on the others.
        self.meddler: Seat | None = None
        self.forfeiter: Seat | None = None
        # The seat of whoever has just given extra time.
        self.time_giver: Seat | None = None
        self.ended_by_host = False
        self.unsaid: Unsaid | None = None
        self.credits: list[Credit] = []

    @property
    def changed(self) -> bool:
        return bool(self.moves) or self.table != self.before

    @property
    def ends_match(self) -> bool:
        return self.before.running is not None and self.table.running is None

    def edit_seat(self, seat: Seat, **fields: Any) -> None:
        seats = self.table.seats = list(self.table.seats)
        seats[seat] = msgspec.structs.replace(seats[seat], **fields)
