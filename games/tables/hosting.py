"""Who hosts, and getting a seat back from another browser."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from decks.text import fold
from games.models import Presence
from games.rules.base import Seat, TakeOwnPhone
from games.rules.evening import Entrant
from games.storage.occasions import Credit
from games.storage.people import Arrival, Person, Sitter
from games.storage.snapshot import Snapshot
from games.tables import evenings, fairness, membership, names, notes, play, seating, writing
from games.tables.commands import AboutSeat, Command, Id, Rights, SeatNumber, seat_in
from games.tables.draft import Draft
from guards.refusals import Refusal


class HandOver(AboutSeat):
    """Make another player the host."""

    rights = Rights.HOST

    def run(self, draft: Draft) -> None:
        notes.make_host(draft, able_to_host(draft.table, self.seat_in(draft)).player_id)


def able_to_host(table: Snapshot, seat: Seat) -> Sitter:
    if (sitter := table.seats[seat]).player_id is None or sitter.left:
        raise Refusal("invalid", _("Only a player with a phone of their own can host."))
    return sitter


class NameDeputy(Command):
    """Name who may take over a game that the host paces or, with no `seat`, nobody."""

    rights = Rights.HOST
    route = "deputy"
    seat: SeatNumber | None = None
    seat_id: Id | None = None

    def run(self, draft: Draft) -> None:
        table, seat = draft.table, self.seat
        deputy = seat is not None and able_to_host(table, seat_in(draft, seat, self.seat_id))
        table.deputy_seat_id = deputy.id if deputy else None


def may_stand_in(table: Snapshot, player_id: int | None) -> bool:
    """For the host. Whoever paces a game holds the whole room, so they say who else may."""
    return not table.is_host_paced or table.deputy in table.seats_held_by(player_id)


def host_is_gone(table: Snapshot) -> bool:
    return table.host is None or table.seats[table.host].presence == Presence.GONE


def owns_the_club(table: Snapshot, player_id: int | None) -> bool:
    return bool(table.club) and player_id == table.club.owner_id


class TakeOver(Command):
    """Become host when the host has been away a minute or, as the club's owner, at any time."""

    rights = Rights.SEATED

    def run(self, draft: Draft) -> None:
        if owns_the_club(draft.table, draft.person().id):
            notes.make_host(draft, draft.person().id)
            return
        if not host_is_gone(draft.table):
            raise Refusal("forbidden", _("You can take over once the host has been away a minute."))
        if not may_stand_in(draft.table, draft.person().id):
            raise Refusal("forbidden", _("Only the host's deputy can take over this game."))
        notes.make_host(draft, draft.person().id)


class Claim(AboutSeat):
    """Ask for a seat that another browser holds."""

    rights = Rights.PLAYER
    works_from_outside = True

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        sitter = table.seats[self.seat_in(draft)]
        names.note_claim(draft, self.seat)
        if person.id in table.roster.by_holder:
            raise Refusal("forbidden", _("You already have a seat at this table."))
        if sitter.bot:
            raise Refusal("invalid", _("That seat is a bot's."))
        require_no_second_phone(table, self.seat)
        membership.require_claimable(table, sitter.player_id, person.id)
        seating.note_arrival(draft, Arrival(person, claims_seat_id=sitter.id))


def require_no_second_phone(table: Snapshot, seat: Seat) -> None:
    """A friend's seat would leave the shared phone. Its owner's takes the whole phone along."""
    if table.seats[seat].player_id is None:
        seating.require_own_phones(table)


def may_answer(table: Snapshot, player_id: int | None, claimed: Seat) -> bool:
    """Its holder while they are connected. Otherwise the host, or a stand-in for the host."""
    if table.seats[claimed].connected:
        return player_id == table.seats[claimed].holder_id
    return player_id == table.host_id or (claimed == table.host and may_stand_in(table, player_id))


def claims_for(table: Snapshot, player_id: int | None) -> list[tuple[Person, Seat]]:
    """The claims that this player may answer."""
    if not table.arrivals or table.seat_of(player_id) is None:
        return []
    claimed = [(a.person, table.seat_with_id(a.claims_seat_id)) for a in table.arrivals]
    return [(p, n) for p, n in claimed if n is not None and may_answer(table, player_id, n)]


def claimed_by(table: Snapshot, player_id: int | None) -> Seat | None:
    arrival = table.arrival_of(player_id)
    return table.seat_with_id(arrival.claims_seat_id) if arrival else None


def confirmers(table: Snapshot, player_id: int | None) -> list[Seat]:
    """Who could confirm this player's claim, apart from the browser that holds the seat."""
    if (claimed := claimed_by(table, player_id)) is None:
        return []
    phones = {n: s.player_id for n, s in enumerate(table.seats) if s.is_person and s.player_id}
    return [n for n, each in phones.items() if n != claimed and may_answer(table, each, claimed)]


class AnswerClaim(Command):
    """Approve or refuse a claim."""

    rights = Rights.PLAYER
    player: Id
    approve: bool

    def run(self, draft: Draft) -> None:
        table = draft.table
        claims = {p.id: (p, seat) for p, seat in claims_for(table, draft.person().id)}
        if self.player not in claims:
            raise Refusal("forbidden", _("There is no such request for you to answer."))
        person, seat = claims[self.player]
        seating.forget_arrival(draft, person.id)
        if not self.approve:
            notes.tell(draft, person.id, "claim_refused")
            return
        require_no_second_phone(table, seat)
        membership.require_claimable(table, table.seats[seat].player_id, person.id)
        fairness.note_departure(draft, seat, removed=True)
        sitter = table.seats[seat]
        if (owner := sitter.player_id) is not None:
            writing.seal_all_of(table, owner)
            Transfer(player=owner, to=person).run(draft)
            notes.tell(draft, owner, "seat_claimed")
        else:
            writing.seal(table, {sitter.id})
            if draft.person().id in table.club.members:
                adopt_friend(draft, evenings.entrant(sitter), person)
            if table.running and seat in table.running.state.phones:
                play.apply(draft, None, TakeOwnPhone(seat))
        draft.edit_seat(seat, player_id=person.id, holder_id=person.id, presence=Presence.HERE)
        seating.come_back(draft, table.seats_left_by(person.id))


def adopt_friend(draft: Draft, friend: Entrant, person: Person) -> None:
    """A member has vouched that a friend from a shared phone now has a phone of their own."""
    draft.credits.append(Credit(friend, Entrant(person.id, "", 0), for_good=True))
    if fold(friend.name) in membership.past_friends(draft.table, person.id):
        membership.admit(draft.table, [person.id])


class Transfer(Command):
    """Give all that a player has at the table to another identity."""

    player: int
    to: Person

    def run(self, draft: Draft) -> None:
        table, old, new = draft.table, self.player, self.to
        # Nobody is two players in one game: a second seat becomes a shared one.
        has_seat = any(sitter.player_id == new.id for sitter in table.seats)
        for seat, sitter in enumerate(table.seats):
            if sitter.holder_id == old:
                own = sitter.player_id == old and not has_seat
                draft.edit_seat(seat, holder_id=new.id, player_id=new.id if own else None)
        notes.transfer(draft, old, new.id)
        # Only a member can vouch for a member. A sign-in has no caller, and needs nobody.
        is_vouched_for = draft.caller is None or draft.caller.id in table.club.members
        is_for_good = is_vouched_for and membership.pass_on(table, old, new.id)
        if is_for_good and draft.caller:
            names.hand_on(old, new.id)
        if is_for_good or table.evening.is_tonight:
            draft.credits.append(Credit(Entrant(old, "", 0), Entrant(new.id, "", 0), is_for_good))
        if table.host_id == old:
            table.host_id = new.id
        waiting = table.arrival_of(old)
        seating.forget_arrival(draft, old)
        if any(sitter.holder_id == new.id for sitter in table.seats):
            seating.forget_arrival(draft, new.id)
        elif waiting:
            seating.note_arrival(draft, replace(waiting, person=new))
