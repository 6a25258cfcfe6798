"""Making time for the pages to reveal a result. Clocks and bots wait for it, and moves never do."""

from msgspec.structs import replace

from games.rules.base import Millis, Seat, Staging
from games.rules.engine import AnyStep
from games.storage.snapshot import Snapshot
from games.tables.commands import Command
from games.tables.draft import Draft

# Programs can make results faster than pages show them. Past this backlog, one is only logged.
MOST_BEHIND = 10_000
# A reveal that would end later than this was timed before the machine's clock went back.
LONGEST_WAIT = 30_000
# Time to read a game's last result, before the podium takes its place.
LAST_LOOK = 2500


class NotePage(Command):
    """A page shows the table. Until one does, there is nobody to reveal anything to."""

    def run(self, draft: Draft) -> None:
        draft.table.has_pages = True


def revealed_at(staging: Staging | None, now: Millis) -> Millis:
    """When the pages will show the present: now, unless they are revealing a result."""
    return staging.revealed_at if staging and 0 < staging.revealed_at - now < LONGEST_WAIT else now


def acting(table: Snapshot) -> list[Seat]:
    """Whose decision it is, the most concerned first."""
    if table.match is None:
        return []
    on_turn, waiting = table.rules.on_turn(table.match.state), table.match.views.waiting
    return [*sorted(waiting, key=lambda seat: seat != on_turn), on_turn]


def holding(table: Snapshot, held: list[Seat]) -> Seat:
    """Who has a shared phone in their hand: whoever must act, or else whoever last did."""
    if len(held) == 1 or table.running is None:
        return held[0]
    waiting, last = table.running.views.waiting, table.staging
    order = [*(n for n in acting(table) if n in waiting), *(last.acting if last else ()), *held]
    return min(held, key=order.index)


def make_time(table: Snapshot, step: AnyStep) -> None:
    """Notes when the step is shown, and holds back a clock that it has started until then."""
    state, now = step.state, step.now
    free_at = revealed_at(state.staging, now)
    length = sum(map(table.rules.reveal_time, step.events))
    if length and free_at - now <= MOST_BEHIND:
        until = free_at + length + LAST_LOOK * bool(state.ending)
        state.staging = Staging(table.seq + 1, state.prompt, free_at, until, acting(table))
    elif step.events and free_at == now:
        state.staging = Staging(table.seq + 1, state.prompt, now, now)
    if (clock := state.clock) and clock.ends_at - clock.length == now:
        state.clock = replace(clock, ends_at=revealed_at(state.staging, now) + clock.length)
