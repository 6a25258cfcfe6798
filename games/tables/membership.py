"""Who belongs to a table's club."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import Player
from decks.text import fold
from games import models
from games.models import Status
from games.storage.evenings import credited_to, friends_among
from games.storage.occasions import Club
from games.storage.snapshot import Snapshot
from guards.refusals import Refusal

MOST_MEMBERS = 500


def clubs_of(player_id: int | None) -> QuerySet[models.Club]:
    return models.Club.objects.filter(members=player_id or 0)


def admit(table: Snapshot, players: Iterable[int | None]) -> None:
    """Past the limit, people can play at the club without belonging to it."""
    members = dict.fromkeys([*table.club.members, *filter(None, players)])
    table.club = replace(table.club, members=list(members)[:MOST_MEMBERS])


def admit_those_who_finished(table: Snapshot) -> None:
    if table.club and table.match and table.match.state.ending:
        admit(table, (sitter.player_id for sitter in table.players if not sitter.left))


def drop(table: Snapshot, player_id: int) -> None:
    """An owner's club passes to its longest-standing registered member, or else ends."""
    club = table.club
    if player_id not in club.members:
        return
    members, owner = [each for each in club.members if each != player_id], club.owner_id
    if owner == player_id:
        accounts = Player.objects.filter(pk__in=members, is_guest=False, is_active=True)
        registered = set(accounts.values_list("pk", flat=True))
        owner = next((each for each in members if each in registered), None)
    table.club = replace(club, members=members, owner_id=owner) if owner else Club()


def require_claimable(table: Snapshot, owner: int | None, claimant: int) -> None:
    """A member's seat takes their season with it, so it goes only to that member's new phone."""
    if owner not in table.club.members:
        return
    if claimant in table.club.members:
        raise Refusal("forbidden", _("That seat is another member's. Ask for one of your own."))
    if not guests_among(table).filter(pk=owner).exists():
        raise Refusal("forbidden", _("That member has an account. Sign in to get the seat back."))


def pass_on(table: Snapshot, old: int, new: int) -> bool:
    """A guest's membership follows them to another identity. An account keeps its own."""
    members = table.club.members
    if old not in members or not Player.objects.filter(pk=old, is_guest=True).exists():
        return False
    table.club = replace(
        table.club, members=list(dict.fromkeys(new if each == old else each for each in members))
    )
    return True


def guests_among(table: Snapshot) -> QuerySet[Player]:
    """The members who have no account to sign in to on a new phone."""
    return Player.objects.filter(pk__in=table.club.members, is_guest=True).order_by("pk")


def past_friends(table: Snapshot, player_id: int | None) -> dict[str, str]:
    """The names, by their folded form, of those who finished a match here on another's phone.

    A friend whom this player played against is someone else, and is left out.
    """
    seats = models.Participant.objects.filter(
        match__evening__club=table.id, match__status=Status.FINISHED
    )
    together = models.Participant.objects.filter(
        credited_to(player_id or 0), match=OuterRef("match")
    )
    played = friends_among(seats).filter(~Exists(together), left=False).exclude(name="")
    names = played.order_by("name").values_list("name", flat=True).distinct()
    return {fold(name): name for name in names}
