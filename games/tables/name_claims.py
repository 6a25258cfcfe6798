"""A member of a club who is a guest, and comes back on a new phone."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from decks.text import fold
from games import models
from games.storage.snapshot import Arrival, Person, Snapshot
from games.tables import hosting, membership, notes, seating
from games.tables.commands import Command, Id, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal


def absent_guests(table: Snapshot) -> list[Person]:
    """The names that can be picked. Whoever has a seat is claimed by that seat."""
    guests = membership.guests_among(table) if table.club else ()
    return [Person.of(guest) for guest in guests if guest.pk not in table.roster.by_holder]


def named(table: Snapshot, name: str) -> list[Person]:
    return [guest for guest in absent_guests(table) if fold(guest.name) == fold(name)]


class ClaimName(Command):
    """Say that you are the club's guest of this `name`. A member who is present must confirm it."""

    rights = Rights.PLAYER
    works_from_outside = True
    name: str
    # Which of them, if several have the name.
    player: Id | None = None

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        if person.id in table.club.members or person.id in table.roster.by_holder:
            raise Refusal("forbidden", _("You already have a seat at this table."))
        found = [guest for guest in named(table, self.name) if self.player in (None, guest.id)]
        if len(found) != 1:
            message = (
                _("Several guests have that name. Pick one.")
                if found
                else _("No guest of this club who is away has that name.")
            )
            raise Refusal("invalid", message)
        # So that the name can be found and erased, if the guest ever deletes their account.
        models.BorrowedName.objects.get_or_create(
            owner_id=found[0].id, borrower_id=person.id, name=found[0].name
        )
        seating.note_arrival(draft, Arrival(person, claims_member=found[0]))


def confirmers(table: Snapshot) -> list[int]:
    """The members who are present."""
    here = (sitter.player_id for sitter in table.seats if sitter.is_person and sitter.connected)
    return [player for player in here if player and player in table.club.members]


def claims_for(table: Snapshot, player_id: int | None) -> list[tuple[Person, Person]]:
    """Each claimant that this player may answer, and the member whom they say they are."""
    claims = [(a.person, a.claims_member) for a in table.arrivals if a.claims_member]
    return claims if claims and player_id in confirmers(table) else []


class AnswerNameClaim(Command):
    """Confirm that someone is the guest whose name they picked, or say that they are not."""

    rights = Rights.PLAYER
    player: Id
    approve: bool

    def run(self, draft: Draft) -> None:
        table = draft.table
        claims = {p.id: (p, member) for p, member in claims_for(table, draft.person().id)}
        if self.player not in claims:
            raise Refusal("forbidden", _("There is no such request for you to answer."))
        person, member = claims[self.player]
        seating.forget_arrival(draft, person.id)
        if not self.approve or member.id not in [guest.id for guest in absent_guests(table)]:
            notes.tell(draft, person.id, "claim_refused")
            return
        # As with a claimed seat, the cards that wait for them are dealt, and cannot be read.
        theirs = {tally.seat_id for tally in table.tallies if tally.holder_id == member.id}
        table.written = [
            replace(c, sealed=True) if c.seat_id in theirs else c for c in table.written
        ]
        hosting.Transfer(player=member.id, to=person).run(draft)
        if seating.seats_at_once(table) and not table.one_phone:
            seating.seat_person(draft, person)
        else:
            seating.note_arrival(draft, Arrival(person))
