"""A change to a table, while it is being worked out."""

from django.utils.translation import gettext_lazy as _

from games.models import Status
from games.rules.base import Millis, Seat
from games.storage.people import Person
from games.storage.snapshot import LiveMatch, Snapshot
from games.storage.updates import Update
from guards.refusals import Refusal


class Draft(Update):
    def __init__(self, before: Snapshot, caller: Person | None, now: Millis) -> None:
        super().__init__(before, now)
        self.caller = caller

    def person(self) -> Person:
        if self.caller is None:
            raise Refusal("forbidden", _("Join the table first."))
        return self.caller

    def seated(self) -> list[Seat]:
        seats = self.table.seats_held_by(self.person().id)
        if not seats:
            raise Refusal("forbidden", _("You have no seat at this table."))
        return seats

    def held(self, seat: Seat | None) -> Seat:
        """That seat, which must be on the caller's phone, or else their own."""
        held = self.seated()
        if seat is not None and seat not in held:
            raise Refusal("forbidden", _("That is not your seat."))
        return held[0] if seat is None else seat

    def require_own_or_host(self, seat: Seat) -> Seat:
        """Anyone may change a seat that is on their phone, and the host may change any."""
        if seat not in self.seated():
            self.require_host()
        return seat

    def require_host(self) -> None:
        if self.person().id != self.table.host_id:
            raise Refusal("forbidden", _("Only the host can do that."))

    def require_lobby(self) -> None:
        if self.table.status == Status.ABANDONED and self.table.host_id is None:
            raise Refusal("already_started", _("Everyone has left this table."))
        if self.table.status != Status.LOBBY:
            raise Refusal("already_started", _("The game has already started."))

    def running(self) -> LiveMatch:
        if self.table.running is None:
            raise Refusal("illegal_move", _("No game is being played."))
        return self.table.running

    def require_prompt(self, prompt: int | None) -> None:
        if prompt not in (None, self.table.prompt):
            raise Refusal("stale", _("Too late: the game has moved on."))

    def existing(self, seat: Seat) -> Seat:
        if seat >= len(self.table.seats):
            raise Refusal("invalid", _("There is no seat %(seat)d."), seat=seat)
        return seat
