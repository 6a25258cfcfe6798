"""Keeping track of whose names are in whose use, so that a deleted player's can all be found."""

from msgspec.structs import replace

from accounts.names import STORED_ANONYMOUS
from games import models
from games.rules.base import Seat
from games.tables import writing
from games.tables.commands import Command
from games.tables.draft import Draft


def note_claim(draft: Draft, seat: Seat) -> None:
    """A claimed seat keeps its name, and a guest who is made for the claim takes it too."""
    holder, claimant = draft.table.seats[seat].holder_id, draft.person().id
    if holder is None:
        return
    names = {sitter.name for sitter in draft.table.seats if sitter.player_id == holder}
    names.update(models.BorrowedName.objects.filter(borrower=holder).values_list("name", flat=True))
    for name in names & {s.name for s in draft.table.seats if s.holder_id == holder}:
        models.BorrowedName.objects.get_or_create(owner_id=holder, borrower_id=claimant, name=name)


def hand_on(old: int, new: int) -> None:
    """A club has vouched that two identities are one person, whose name is the new one's own."""
    loans = models.BorrowedName.objects
    loans.filter(owner=old, borrower=new).delete()
    for owner, name in list(loans.filter(borrower=old).values_list("owner", "name")):
        if owner not in (old, new):
            loans.get_or_create(owner_id=owner, borrower_id=new, name=name)


class EraseName(Command):
    """Take a deleted player's name off whatever another player has under it, with their cards."""

    player: int
    name: str

    def run(self, draft: Draft) -> None:
        table = draft.table
        for seat, sitter in enumerate(table.seats):
            if (sitter.holder_id, sitter.name) == (self.player, self.name):
                draft.edit_seat(seat, name=STORED_ANONYMOUS)
                writing.withdraw_all(draft, [seat], only_sealed=True)
        erased = (self.player, self.name.casefold())
        table.tallies = [
            tally for tally in table.tallies if (tally.holder_id, tally.friend) != erased
        ]
        table.arrivals = [
            replace(arrival, person=replace(arrival.person, name=STORED_ANONYMOUS))
            if (arrival.person.id, arrival.person.name) == (self.player, self.name)
            else arrival
            for arrival in table.arrivals
            if not (arrival.claims_member and arrival.claims_member.name == self.name)
        ]
