"""Someone who has played at a club as a guest or on a friend's phone, and comes back on another."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from decks.text import fold
from games import models
from games.rules.evening import Entrant
from games.storage.evenings import friends_among
from games.storage.people import Arrival, Person
from games.storage.snapshot import Snapshot
from games.tables import hosting, membership, notes, seating, writing
from games.tables.commands import Command, Id, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal

# A friend on a shared phone is no player, and has this in place of an id.
FRIEND = 0


def on_offer(table: Snapshot, player_id: int | None, own_name: str = "") -> list[Person]:
    """The names that this visitor can pick. Whoever has a seat is claimed by that seat.

    A member can pick only their own, from a night when they played on someone else's phone.
    """
    if not table.club:
        return []
    friends = absent_friends(table, player_id)
    if player_id in table.club.members:
        return [friend for friend in friends if fold(friend.name) == fold(own_name)]
    guests = membership.guests_among(table)
    absent = [Person.of(guest) for guest in guests if guest.pk not in table.roster.by_holder]
    taken = {fold(guest.name) for guest in absent}
    return absent + [friend for friend in friends if fold(friend.name) not in taken]


def absent_friends(table: Snapshot, player_id: int | None) -> list[Person]:
    seated = {fold(sitter.name) for sitter in table.seats if not sitter.player_id}
    friends = membership.past_friends(table, player_id)
    return [Person(FRIEND, name) for key, name in friends.items() if key not in seated]


def named(table: Snapshot, name: str, player_id: int | None, own_name: str = "") -> list[Person]:
    return [each for each in on_offer(table, player_id, own_name) if fold(each.name) == fold(name)]


class ClaimName(Command):
    """Say that you played here under this `name`, as a guest or on a friend's phone.

    A member of the club who is present must confirm it.
    """

    rights = Rights.PLAYER
    works_from_outside = True
    name: str
    # Which of them, if several have the name.
    player: Id | None = None

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        if person.id in table.roster.by_holder:
            raise Refusal("forbidden", _("You already have a seat at this table."))
        namesakes = named(table, self.name, person.id, person.name)
        found = [each for each in namesakes if self.player in (None, each.id)]
        if len(found) != 1:
            message = (
                _("Several guests have that name. Pick one.")
                if found
                else _("No guest of this club who is away has that name.")
            )
            raise Refusal("invalid", message)
        note_loan(table, found[0], person)
        seating.note_arrival(draft, Arrival(person, claims_member=found[0]))


def note_loan(table: Snapshot, claimed: Person, claimant: Person) -> None:
    """So that the name can be found and erased, if its owner ever deletes their account."""
    owners = {claimed.id}
    if claimed.id == FRIEND:  # The friend may have been a guest who has signed in since.
        seats = models.Participant.objects.filter(match__table=table.id, name=claimed.name)
        users = models.BorrowedName.objects.filter(
            name=claimed.name, borrower__in=seats.values("holder")
        )
        owners = set(users.values_list("borrower", flat=True))
    for owner in owners:
        models.BorrowedName.objects.get_or_create(
            owner_id=owner, borrower_id=claimant.id, name=claimed.name
        )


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
        still_free = [each.id for each in named(table, member.name, person.id, person.name)]
        if not self.approve or member.id not in still_free:
            notes.tell(draft, person.id, "claim_refused")
            return
        # A guest goes by the name as the club knows it, however they have just typed it.
        if Player.objects.filter(pk=person.id, is_guest=True).update(name=member.name):
            person = replace(person, name=member.name)
        if member.id == FRIEND:
            bring_a_friend_s_cards(table, member.name, person)
            hosting.adopt_friend(draft, Entrant(None, member.name, 0), person)
        else:
            writing.seal_all_of(table, member.id)
            hosting.Transfer(player=member.id, to=person).run(draft)
        if seating.seats_at_once(table) and not table.one_phone:
            seating.seat_person(draft, person, avatar_of(table, member))
        else:
            seating.note_arrival(draft, Arrival(person))


def avatar_of(table: Snapshot, claimed: Person) -> str:
    """Their matches pass to the new phone only when this command is saved."""
    seats = models.Participant.objects.all()
    if claimed.id == FRIEND:
        return seating.avatar_last_played(table, friends_among(seats).filter(name=claimed.name))
    return seating.avatar_last_played(table, seats.filter(player=claimed.id))


def bring_a_friend_s_cards(table: Snapshot, name: str, person: Person) -> None:
    theirs = [tally for tally in table.tallies if fold(tally.friend) == fold(name)]
    writing.seal(table, {tally.seat_id for tally in theirs})
    table.tallies = [
        replace(tally, holder_id=person.id, friend="") if tally in theirs else tally
        for tally in table.tallies
    ]
