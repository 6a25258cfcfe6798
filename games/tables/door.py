"""Who may see a locked table, and how anyone else asks to be let in."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Onlooker
from games.storage.people import Arrival
from games.storage.snapshot import Snapshot
from games.tables import family, notes, seating, teams
from games.tables.commands import Command, Id, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal

MOST_ONLOOKERS = 200


class Pass(NamedTuple):
    """What a visitor shows at the door."""

    player_id: int | None
    # A browser can watch with no identity, so it remembers this for itself.
    has_watched: bool = False
    # Whether the browser last saw the table as a stranger, and not as one of its people.
    was_a_spectator: bool = False


def belongs(table: Snapshot, player_id: int | None) -> bool:
    """They have a seat, even one that they have left, or a place in the queue."""
    return player_id in table.roster.by_holder or player_id in [p.id for p in table.queue]


def is_inside(table: Snapshot, player_id: int | None) -> bool:
    """They have a seat that they have not left, or a place in the queue."""
    return table.seat_of(player_id) is not None or player_id in [p.id for p in table.queue]


def is_a_spectator(table: Snapshot, player_id: int | None) -> bool:
    """Someone who is asking for a seat or a name is about to be one of the table's people."""
    is_known = belongs(table, player_id) or player_id in table.club.members
    return not (is_known or table.arrival_of(player_id))


def is_plainly_welcome(table: Snapshot, shown: Pass) -> bool:
    """All of `may_see` that needs no query.

    A club lasts for years, so having once played there does not let a former member in.
    """
    if seating.is_open_to(table, shown.player_id):
        return True
    if table.club:
        return shown.was_a_spectator or is_inside(table, shown.player_id)
    return shown.has_watched or belongs(table, shown.player_id)


def may_see(table: Snapshot, shown: Pass) -> bool:
    return (
        is_plainly_welcome(table, shown)
        or Onlooker.objects.filter(table=table.id, player=shown.player_id).exists()
    )


def require_entry(table: Snapshot, shown: Pass) -> None:
    if not may_see(table, shown):
        raise refusal_for(table, shown.player_id)


def refusal_for(table: Snapshot, player_id: int | None) -> Refusal:
    if table.arrival_of(player_id):
        return Refusal("forbidden", _("Waiting for someone at the table to let you in."))
    if notes.news_for(table, player_id) in ("turned_away", "claim_refused"):
        return Refusal("forbidden", _("You were not let in."))
    return Refusal("forbidden", _("The host has locked this table."))


def note_onlooker(table: Snapshot, player_id: int | None) -> None:
    if table.id is None or player_id is None or belongs(table, player_id):
        return
    known = Onlooker.objects.filter(table=table.id).values_list("player", flat=True)
    if player_id not in known and len(known) < MOST_ONLOOKERS:
        onlooker = Onlooker(table_id=table.id, player_id=player_id)
        Onlooker.objects.bulk_create([onlooker], ignore_conflicts=True)


class Knock(Command):
    """Ask to be let in to a locked table."""

    rights = Rights.PLAYER
    works_from_outside = True

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        if is_inside(table, person.id) or seating.is_open_to(table, person.id):
            return
        if table.host_id is None and not table.club:
            raise Refusal("forbidden", _("Everyone has left this table."))
        family.require_clean_name(table, person.name)
        seating.note_arrival(draft, Arrival(person, knocks=True))


class AboutArrival(Command):
    player: Id

    def take_from_the_door(self, draft: Draft) -> Arrival:
        arrival = draft.table.arrival_of(self.player)
        if arrival is None or arrival.is_claim:
            raise Refusal("stale", _("They are no longer waiting."))
        seating.forget_arrival(draft, self.player)
        return arrival


class Admit(AboutArrival):
    """Let in someone who is knocking or, in the lobby, seat someone from the queue."""

    rights = Rights.HOST

    def run(self, draft: Draft) -> None:
        arrival = self.take_from_the_door(draft)
        if arrival.knocks:
            notes.tell(draft, self.player, "admitted")
            return
        draft.require_lobby()
        seating.require_own_phones(draft.table)
        team = teams.if_still_there(draft.table, arrival.team)
        seating.seat_person(draft, arrival.person, beyond_the_game=True, team=team)
        seating.attend_to_arrivals(draft)


class TurnAway(AboutArrival):
    """Turn away someone who is knocking, or who is in the queue."""

    rights = Rights.HOST

    def run(self, draft: Draft) -> None:
        self.take_from_the_door(draft)
        notes.tell(draft, self.player, "turned_away")
