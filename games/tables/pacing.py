"""More time for one seat: because its player needs it, or because their link is slow."""

import math
from typing import Literal

from games.rules import base
from games.rules.base import Millis
from games.storage.snapshot import Snapshot
from games.tables import fairness, play
from games.tables.commands import AboutSeat, Command, Rights
from games.tables.draft import Draft

# The rules' own grace covers a round trip this long, with time to spare for drawing the page.
QUICK_ENOUGH = 250
GRACE_STEP = 250
MOST_EXTRA_GRACE = 1000
# What a page that polls is taken to have. It learns of its turn only when it next asks.
POLLING_ROUND_TRIP = QUICK_ENOUGH + MOST_EXTRA_GRACE


class ExtraTime(AboutSeat):
    """Double or treble your clocks or, as host, anyone's."""

    rights = Rights.SEATED
    times: Literal[1, 2, 3]

    def run(self, draft: Draft) -> None:
        table, seat = draft.table, draft.require_own_or_host(self.seat_in(draft))
        sitter = table.seats[seat]
        draft.edit_seat(seat, pace=self.times)
        if table.running and not sitter.watching and sitter.pace != self.times:
            play.require_room_to_interrupt(draft)
            play.apply(draft, None, base.SetPace(seat, self.times))
            if self.times > sitter.pace:
                fairness.note_extra_time(draft)


def grace_for(round_trip: Millis) -> Millis:
    steps = math.ceil(max(0, round_trip - QUICK_ENOUGH) / GRACE_STEP)
    return min(steps * GRACE_STEP, MOST_EXTRA_GRACE)


class NoteLink(Command):
    """How long a message takes to reach a player's phone and come back."""

    player: int
    round_trip: int

    def run(self, draft: Draft) -> None:
        for seat in draft.table.seats_held_by(self.player):
            draft.edit_seat(seat, extra_grace=grace_for(self.round_trip))


def is_news(table: Snapshot, link: NoteLink) -> bool:
    if not table.rules.minds_slow_links:
        return False
    seats, grace = table.seats_held_by(link.player), grace_for(link.round_trip)
    return any(table.seats[seat].extra_grace != grace for seat in seats)
