"""What a table does by itself when the time comes: time-outs, bots' turns and the turn timer."""

from random import Random
from typing import Literal, NamedTuple

from games.registry import BOTS
from games.rules import base, engine
from games.rules.base import Clock, Millis, Seat
from games.storage.snapshot import LiveMatch, Snapshot
from games.tables import starting
from games.tables.commands import Command
from games.tables.draft import Draft
from games.tables.play import abandon, apply, for_its_size, restart_turn_timer, skip_turn

# Any later than this, and the server was down: nobody should lose to an outage.
TOO_LATE = 2000
# A command this much older than the last change means that the machine's clock went back.
CLOCK_WENT_BACK = 15_000
# The table's own pauses cannot be refused. A match that needs this many is given up.
HOPELESS_INTERRUPTIONS = 2000
# Comings and goings that a game takes note of. After these, it waits for everyone.
MOST_ABSENCES = 1000


class Alarm(NamedTuple):
    at: Millis
    reason: Literal["timeout", "bot", "turn_timer", "lesson"]
    seat: Seat = 0


def running_clock(table: Snapshot) -> Clock | None:
    """The game's own clock or, failing that, the host's turn timer."""
    match = table.running
    if match is None or match.state.paused:
        return None
    if match.state.clock or not table.turn_seconds:
        return match.state.clock
    if not table.rules.heeds_turn_timer(match.state) or all(map(table.is_bot, match.views.waiting)):
        return None
    length = table.turn_seconds * 1000 * engine.pace(table.rules, match.state)
    return Clock(table.asked_at + length, length)


def next_alarm(table: Snapshot) -> Alarm | None:
    match = table.running
    if match is None or match.state.paused:
        return Alarm(table.teaching_until, "lesson") if table.teaching_until else None
    alarms = []
    if (deadline := engine.deadline(table.rules, match.state)) is not None:
        alarms.append(Alarm(deadline + extra_grace(table, match), "timeout"))
    elif timer := running_clock(table):
        alarms.append(Alarm(timer.ends_at, "turn_timer"))
    for seat in filter(
        table.is_bot, table.roster.without_a_person.intersection(match.views.waiting)
    ):
        pause = BOTS[table.game].pause(table.view_in((), seat), bot_chance(match, seat))
        alarms.append(Alarm(max(match.moved_at, table.asked_at) + round(pause * 1000), "bot", seat))
    return min(alarms, default=None)


def extra_grace(table: Snapshot, match: LiveMatch) -> Millis:
    if not (match.state.clock and match.state.clock.grace):
        return 0
    return max((table.seats[seat].extra_grace for seat in match.views.waiting), default=0)


def bot_chance(match: LiveMatch, seat: Seat) -> Random:
    return Random(f"{match.state.seed}:bot:{match.move_count}:{seat}")


class Tick(Command):
    is_frequent = True

    def run(self, draft: Draft) -> None:
        table, alarm = draft.table, next_alarm(draft.table)
        if alarm is None or draft.now < alarm.at:
            return
        if alarm.reason == "lesson":
            starting.end_lesson(draft)
            return
        match = draft.running()
        if draft.now - alarm.at > TOO_LATE:
            start_afresh(draft)
        elif alarm.reason == "timeout":
            away = tuple(seat for seat, sitter in enumerate(table.players) if not sitter.connected)
            apply(draft, None, base.Timeout(away))
        elif alarm.reason == "turn_timer":
            skip_turn(draft)
        else:
            view, moves = (
                table.view_in((), alarm.seat),
                engine.legal_moves(table.rules, match.state, alarm.seat),
            )
            move = BOTS[table.game].choose(view, alarm.seat, moves, bot_chance(match, alarm.seat))
            apply(draft, alarm.seat, move)


def was_held_up(table: Snapshot, begun: Millis, stored: Millis) -> bool:
    """Whether a change started a clock, and then spent a quarter of it waiting for the database."""
    clock = running_clock(table)
    if clock is None or table.asked_at < begun:
        return False
    return (stored - (clock.ends_at - clock.length)) * 4 > clock.length


class MakeUpForOutage(Command):
    def run(self, draft: Draft) -> None:
        if running_clock(draft.table):
            start_afresh(draft)


def start_afresh(draft: Draft) -> None:
    apply(draft, None, base.Resume())
    restart_turn_timer(draft)


def clock_went_back(draft: Draft) -> bool:
    return draft.now < draft.before.changed_at - CLOCK_WENT_BACK and bool(next_alarm(draft.table))


def note_absences(draft: Draft) -> None:
    table, state = draft.table, draft.running().state
    absent = table.roster.absent if state.absences < for_its_size(MOST_ABSENCES, state) else ()
    away = (
        [seat for seat in table.rules.passed_over_if_away(state) if seat in absent]
        if absent
        else []
    )
    if away != state.away:
        apply(draft, None, base.Absence(tuple(away)))


def schedule_next(draft: Draft) -> None:
    """After any command: clocks stop while the host has paused or nobody is there."""
    table = draft.table
    state = table.running.state if table.running else None
    if state and state.interruptions >= for_its_size(HOPELESS_INTERRUPTIONS, state):
        abandon(draft)
    if table.running:
        stopped = table.paused or not table.roster.has_somebody_here
        if stopped and not table.running.state.paused:
            apply(draft, None, base.Pause())
        elif not stopped and (table.running.state.paused or clock_went_back(draft)):
            start_afresh(draft)
        if not stopped:
            note_absences(draft)
    alarm = next_alarm(table)
    table.due_at = alarm.at if alarm else None
