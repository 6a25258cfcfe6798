"""Who is connected. A lease is a seat's `seen_at`, which every worker can read."""

from collections.abc import Collection

import msgspec
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import models
from games.models import Presence
from games.registry import GAMES
from games.rules.base import Millis
from games.storage import rows, sql
from games.storage.people import Arrival
from games.storage.snapshot import Snapshot
from games.tables.codes import tidy_code
from games.tables.commands import Command
from games.tables.draft import Draft
from guards.refusals import Refusal

# A lease this new is left alone, since renewing it costs a flush.
FRESH_FOR = 3000
AWAY_AFTER = 30_000
GONE_AFTER = 60_000


def seat_ids(table: Snapshot, player_id: int | None) -> list[int | None]:
    return [table.seats[seat].id for seat in table.seats_held_by(player_id)]


def is_seated(code: str, player_id: int | None) -> bool:
    seats = models.Seat.objects.filter(table__code=tidy_code(code), holder=player_id)
    return player_id is not None and seats.exists()


def renew(seats: Collection[int | None], now: Millis) -> None:
    sql.renew_leases(models.Seat, seats, now)


def is_away(table: Snapshot, player_id: int | None) -> bool:
    return not table.roster.absent.isdisjoint(table.seats_held_by(player_id))


class Arrive(Command):
    def run(self, draft: Draft) -> None:
        for seat in draft.table.seats_held_by(draft.person().id):
            draft.edit_seat(seat, presence=Presence.HERE)


def expired(now: Millis) -> QuerySet[models.Seat]:
    return models.Seat.objects.filter(
        Q(presence=Presence.HERE, seen_at__lt=now - AWAY_AFTER)
        | Q(presence=Presence.AWAY, seen_at__lt=now - GONE_AFTER)
    )


class Lapse(Command):
    def run(self, draft: Draft) -> None:
        leases = expired(draft.now).filter(table=draft.table.id).values_list("pk", "seen_at")
        for seat_id, seen_at in leases:
            if (seat := draft.table.seat_with_id(seat_id)) is not None:
                gone = seen_at < draft.now - GONE_AFTER
                draft.edit_seat(seat, presence=Presence.GONE if gone else Presence.AWAY)


def drop_missing_players(draft: Draft) -> None:
    """A guest who signs in is deleted, and a socket that is still open may speak for them."""
    named = {arrival.person.id for arrival in draft.table.arrivals}
    if draft.caller:
        named.add(draft.caller.id)
    existing = {number for (number,) in rows.values(Player, ["id"], id=named)}
    if draft.caller and draft.caller.id not in existing:
        raise Refusal("not_authenticated", _("You have signed in or out since. Reload the page."))
    draft.table.arrivals = [a for a in draft.table.arrivals if a.person.id in existing]


def arrivals_of(player_id: int) -> dict[str, Arrival]:
    """By the codes of the tables where they are waiting."""
    waiting = models.Table.objects.exclude(arrivals=[]).values_list("code", "arrivals")
    return {
        code: msgspec.convert(arrival, Arrival)
        for code, arrivals in waiting
        for arrival in arrivals
        if arrival["person"]["id"] == player_id
    }


def tables_to_go_back_to(player_id: int) -> QuerySet[models.Table]:
    """Where they sit or wait, the latest first. Only a table with no host is over."""
    seats = models.Seat.objects.filter(holder=player_id, left=False).values("table")
    waiting = arrivals_of(player_id)
    queued = [code for code, arrival in waiting.items() if arrival.is_queued]
    inside = Q(code__in=queued) | Q(code__in=waiting, locked=False)
    tables = models.Table.objects.filter(Q(pk__in=seats) | inside, game__in=GAMES)
    return tables.filter(host__isnull=False).order_by("-changed_at", "-pk")


def tables_of(player: Player) -> list[str]:
    """The codes of the tables that know the player: by a seat, a queue, a tally or a club."""
    tallies = models.Table.objects.exclude(tallies=[]).values_list("code", "tallies")
    tallied = [code for code, kept in tallies if any(t["holder_id"] == player.pk for t in kept)]
    known = Q(seats__holder=player) | Q(code__in=[*arrivals_of(player.pk), *tallied])
    known |= Q(pk__in=player.clubs.values("pk"))
    tables = models.Table.objects.filter(known, game__in=GAMES)
    return list(tables.values_list("code", flat=True).distinct())
