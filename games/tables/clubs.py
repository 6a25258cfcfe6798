"""A table that has a name: founding a club, and running it."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from games import models
from games.models import Status
from games.storage.occasions import Club
from games.tables import codes, fairness, family, leaving, membership, notes, seating
from games.tables.commands import Command, Id, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal

MOST_OWNED = 20
MOST_SEASONS = 100


def require_member(draft: Draft) -> None:
    if draft.person().id not in draft.table.club.members:
        raise Refusal("forbidden", _("Only a member of the club can do that."))


def require_owner(draft: Draft) -> None:
    if draft.person().id != draft.table.club.owner_id:
        raise Refusal("forbidden", _("Only the club's owner can do that."))


def require_able_to_own(player_id: int) -> None:
    if Player.objects.filter(pk=player_id, is_guest=True).exists():
        raise Refusal("forbidden", _("It takes an account to own a club."))
    if (
        models.Table.objects.filter(
            pk__in=membership.clubs_of(player_id), club__owner_id=player_id
        ).count()
        >= MOST_OWNED
    ):
        raise Refusal("invalid", _("One player can own at most %(limit)d clubs."), limit=MOST_OWNED)


class NameClub(Command):
    """Make the table a club, as its registered host. Its owner renames it in the same way."""

    rights = Rights.PLAYER
    route = "club"
    name: str

    def run(self, draft: Draft) -> None:
        table, owner = draft.table, draft.person().id
        if table.club:
            require_owner(draft)
            table.club = replace(table.club, name=family.checked_name(table, self.name))
            return
        draft.require_host()
        require_able_to_own(owner)
        finished = models.Participant.objects.filter(
            match__table=table.id, match__status=Status.FINISHED, left=False
        )
        people = finished.order_by("match", "seat").values_list("credited_to", "player")
        table.club = Club(family.checked_name(table, self.name), owner, [owner])
        ids = [credited or player for credited, player in people]
        existing = set(Player.objects.filter(pk__in=ids).values_list("pk", flat=True))
        membership.admit(table, filter(existing.__contains__, ids))
        if table.evening.is_over:
            table.evening = replace(table.evening, lingering=[s.id for s in table.seats if s.id])


class HandOverClub(Command):
    """Make another registered member the club's owner."""

    rights = (require_owner,)
    player: Id

    def run(self, draft: Draft) -> None:
        if self.player not in draft.table.club.members:
            raise Refusal("invalid", _("They are not a member of the club."))
        require_able_to_own(self.player)
        draft.table.club = replace(draft.table.club, owner_id=self.player)


class RemoveMember(Command):
    """Remove a member from the club, and from its table."""

    rights = (require_owner,)
    player: Id

    def run(self, draft: Draft) -> None:
        if self.player == draft.table.club.owner_id:
            raise Refusal("invalid", _("Hand the club to another member, or leave it."))
        if self.player in draft.table.club.members:
            show_out(draft, self.player, removed=True)


class LeaveClub(Command):
    """Leave the club, and its table. If you own it, it passes to another registered member."""

    rights = (require_member,)

    def run(self, draft: Draft) -> None:
        show_out(draft, draft.person().id, removed=False)


def show_out(draft: Draft, player_id: int, *, removed: bool) -> None:
    seating.forget_arrival(draft, player_id)
    if seats := draft.table.seats_held_by(player_id):
        leaving.vacate(draft, seats, removed)
        fairness.note_departure(draft, seats[0], removed=removed)
    notes.forget(draft, player_id)
    models.Onlooker.objects.filter(table=draft.table.id, player=player_id).delete()
    membership.drop(draft.table, player_id)


class NewSeason(Command):
    """Begin the club's next season, unless this one has had no evening yet."""

    rights = (require_owner,)

    def run(self, draft: Draft) -> None:
        table, club = draft.table, draft.table.club
        if club.season >= MOST_SEASONS:
            raise Refusal("invalid", _("A club can have %(limit)d seasons."), limit=MOST_SEASONS)
        if models.Evening.objects.filter(club=table.id, season=club.season).exists():
            table.club = replace(club, season=club.season + 1)


class ReplaceLink(Command):
    """Give the club's table a new code, between games. The old one stops working."""

    rights = (require_owner,)

    def run(self, draft: Draft) -> None:
        if draft.table.running:
            raise Refusal("already_started", _("The game is still being played."))
        draft.table.code, draft.table.arrivals = codes.new_code(), []


class DeleteClub(Command):
    """Make the club an ordinary table again. Every match stays in its players' history."""

    rights = (require_owner,)

    def run(self, draft: Draft) -> None:
        draft.table.club = Club()
