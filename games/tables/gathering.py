"""Clearing a club's table after one evening, so that it is ready for the next."""

from msgspec.structs import replace

from games.models import Status
from games.rules.base import Millis
from games.storage.snapshot import Snapshot
from games.tables import evenings, lobby, notes, play, presence, seating
from games.tables.commands import Command
from games.tables.draft import Draft

# Someone who sat down between evenings, and went away again, keeps their seat this long.
EMPTY_FOR = 30 * 60 * 1000


def is_another_day(table: Snapshot, now: Millis) -> bool:
    """The club's last gathering is long over, and its table still has seats from then."""
    if not (table.club and table.seats):
        return False
    if table.running:  # An ordinary table's game waits. A club's would keep next week's out.
        return now - table.running.moved_at >= evenings.ENDS_AFTER
    return evenings.has_lapsed(table, now) or now - table.changed_at >= evenings.ENDS_AFTER


class BeginAnotherDay(Command):
    """A server that was stopped before everyone left still has them down as here."""

    def run(self, draft: Draft) -> None:
        table = draft.table
        if not is_another_day(draft.before, draft.now):
            return
        presence.Lapse().run(draft)
        if table.running:
            play.abandon(draft)
            evenings.end(table)
            table.arrivals = []
        table.evening = replace(table.evening, lingering=[s.id for s in table.seats if s.id])


def tidy(draft: Draft) -> None:
    """After any change: a club is never deserted, and a new evening has only those who are here."""
    table = draft.table
    if not table.club:
        if draft.before.club and table.host is None:
            hosts = (sitter.holder_id for sitter in table.seats if sitter.is_person)
            notes.make_host(draft, next(hosts, None))
            if table.host_id is None:
                play.abandon(draft)
        return
    if has_stood_empty(draft.before, draft.now):
        table.evening = replace(table.evening, lingering=[s.id for s in draft.before.seats if s.id])
    has_gone_home = is_deserted(table)
    # A match that has just been given up must be stored before the table can let go of it.
    if is_finished_with_its_match(table) and not draft.ends_match:
        lobby.go_back(draft)
    if has_gone_home:
        evenings.put_the_finale_away(table)
    if table.status == Status.LOBBY:
        let_the_absent_go(draft)
        if table.host is None:
            members = (s.player_id for s in table.seats if s.player_id in table.club.members)
            notes.make_host(draft, next(members, None))


def let_the_absent_go(draft: Draft) -> None:
    table, lingering = draft.table, set(draft.table.evening.lingering)
    absent = [sitter for sitter in table.seats if sitter.id in lingering and not sitter.connected]
    if absent:
        notes.keep_tallies(draft, absent)
        table.seats = [sitter for sitter in table.seats if sitter not in absent]
        lingering -= {sitter.id for sitter in absent}
        table.evening = replace(table.evening, lingering=sorted(lingering))
    if not any(sitter.is_person for sitter in table.seats):
        table.seats, table.one_phone, table.teaching_until = [], False, None
    if absent:
        seating.attend_to_arrivals(draft)


def is_finished_with_its_match(table: Snapshot) -> bool:
    """Everyone has gone, or its evening has ended and has no finale left to show."""
    is_past = table.evening.is_over and not table.evening.finale
    return table.status != Status.LOBBY and (is_past or is_deserted(table))


def is_deserted(table: Snapshot) -> bool:
    return table.host_id is None or (table.evening.is_over and is_empty(table))


def is_empty(table: Snapshot) -> bool:
    return not any(sitter.is_person and sitter.connected for sitter in table.seats)


def has_stood_empty(table: Snapshot, now: Millis) -> bool:
    is_between_evenings = bool(table.seats) and not table.evening.is_open
    return is_between_evenings and now - table.changed_at >= EMPTY_FOR and is_empty(table)


def needs_tidying(table: Snapshot, now: Millis) -> bool:
    # If the last player left in the middle of a match, that had to be stored first.
    return bool(table.club) and (is_finished_with_its_match(table) or has_stood_empty(table, now))
