"""Getting up from a table, by choice or not."""

from accounts.names import STORED_ANONYMOUS
from games.models import Presence, Status
from games.rules import base
from games.rules.base import Seat
from games.tables import fairness, membership, notes, play, writing
from games.tables.commands import AboutSeat, Command, Rights
from games.tables.draft import Draft
from games.tables.seating import attend_to_arrivals, forget_arrival


class Leave(Command):
    """Leave the table, or stop waiting at it."""

    rights = Rights.PLAYER
    works_from_outside = True

    def run(self, draft: Draft) -> None:
        person = draft.person()
        if draft.table.arrival_of(person.id):
            forget_arrival(draft, person.id)
        else:
            seats = draft.seated()
            vacate(draft, seats)
            fairness.note_departure(draft, seats[0], removed=False)


class Forget(Command):
    """Take a deleted player away from the table, name and all."""

    player: int

    def run(self, draft: Draft) -> None:
        forget_arrival(draft, self.player)
        held = draft.table.seats_held_by(self.player)
        writing.withdraw_all(draft, held + draft.table.seats_left_by(self.player))
        if held:
            vacate(draft, held)
        notes.forget(draft, self.player)
        membership.drop(draft.table, self.player)
        draft.table.arrivals = [
            a
            for a in draft.table.arrivals
            if not (a.claims_member and a.claims_member.id == self.player)
        ]
        for seat, sitter in enumerate(draft.table.seats):
            if sitter.holder_id == self.player:
                name = sitter.name if sitter.player_id is None else STORED_ANONYMOUS
                draft.edit_seat(seat, name=name, player_id=None, holder_id=None)


class Remove(AboutSeat):
    """Remove a player."""

    rights = Rights.SEATED

    def run(self, draft: Draft) -> None:
        held, seat = draft.seated(), draft.require_own_or_host(self.seat_in(draft))
        sitter = draft.table.seats[seat]
        if sitter.bot:
            draft.require_lobby()
        if sitter.left:
            writing.withdraw_all(draft, [seat])
        else:
            # Friends who share the player's phone go with it.
            vacate(draft, draft.table.seats_held_by(sitter.player_id) or [seat], seat not in held)
            if seat not in held and draft.table.seat_of(sitter.holder_id) is None:
                notes.tell(draft, sitter.holder_id, "removed")
            fairness.note_departure(draft, seat, removed=seat not in held)


def vacate(draft: Draft, seats: list[Seat], removed: bool = False) -> None:
    table, host = draft.table, draft.table.host or 0
    clockwise = [*range(host, len(table.seats)), *range(host)]
    heirs = [table.seats[n] for n in clockwise if n not in seats and table.seats[n].is_person]

    if removed:
        writing.withdraw_all(draft, seats)
    if table.running and all(s.left or n in seats for n, s in enumerate(table.players)):
        play.abandon(draft)  # Only watchers remain, and a leaver cannot win.
    if table.status == Status.LOBBY:
        notes.keep_tallies(draft, [table.seats[seat] for seat in seats])
        table.seats = [sitter for seat, sitter in enumerate(table.seats) if seat not in seats]
    else:
        for seat in seats:
            draft.edit_seat(seat, left=True, presence=Presence.GONE)
            # When the last phone goes, none of its seats may win by being the last to leave.
            if table.running and heirs and not table.seats[seat].watching:
                play.apply(draft, None, base.Leave(seat, removed))

    if not heirs:
        table.host_id, table.arrivals = None, []
        if not (table.club and table.status == Status.LOBBY):
            play.abandon(draft)
    elif table.host is None:
        heir = min(heirs, key=lambda s: (s.id != table.deputy_seat_id, not s.connected))
        notes.make_host(draft, heir.holder_id)
    if table.status == Status.LOBBY:
        attend_to_arrivals(draft)
