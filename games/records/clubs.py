"""A club as its members see it."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.models import Player
from accounts.names import ANONYMOUS
from games import clock, models
from games.models import Presence, Status
from games.records.club_totals import Totals, totals_of
from games.rules.evening import Entrant
from games.rules.standings import places_by
from games.storage.evenings import scores_at
from games.storage.snapshot import Snapshot
from games.tables.act import up_to_date
from games.tables.membership import clubs_of
from games.tables.presence import GONE_AFTER
from guards.refusals import Refusal

EVENINGS_LISTED = 100


class SeasonStanding(Struct):
    # Null for a friend on a shared phone, and for an account that has been deleted.
    player: int | None
    name: str
    colour: int
    character: str
    evenings_won: int
    points: int
    evenings: int
    place: int


class ClubMember(Struct):
    player: int
    name: str
    guest: bool


class HeadToHead(Struct):
    """On how many evenings one finished ahead of the other, and behind."""

    player: int | None
    name: str
    ahead: int
    behind: int


class ClubRecord(Struct):
    kind: str
    count: int
    name: str | None
    evening: int


class MemberDailyScore(Struct):
    player: int
    name: str
    right: int
    cards: int


class ClubSummary(Struct):
    id: int
    name: str
    code: str
    owner: int | None
    # How many people are at its table now.
    present: int
    season_number: int
    season: list[SeasonStanding]
    evenings_played: int
    # The latest hundred, the oldest first.
    evenings: list[int]


def table_of(club_id: int) -> Snapshot:
    return up_to_date(
        models.Table.objects.values_list("code", flat=True).get(pk=club_id), clock.now()
    )


def open_club(club_id: int, player_id: int | None) -> Snapshot:
    if not clubs_of(player_id).filter(pk=club_id).exists():
        raise Refusal("not_found", _("There is no such club, or you are not a member of it."))
    return table_of(club_id)


def at_a_glance(player_id: int | None) -> QuerySet[models.Table]:
    """The tables of a player's clubs, each with how many are `present`, the liveliest first."""
    here = Q(seats__presence=Presence.HERE, seats__left=False, seats__holder__isnull=False)
    # A server that has only just started has yet to notice who went home while it was off.
    here &= Q(seats__seen_at__gte=clock.now() - GONE_AFTER)
    tables = models.Table.objects.filter(pk__in=clubs_of(player_id).values("pk")).only(
        "code", "club"
    )
    return tables.annotate(present=Count("seats", filter=here)).order_by("-present", "-changed_at")


def evenings_played(club_id: int | None) -> QuerySet[models.Evening]:
    """The latest first. One in which no match was finished does not count."""
    finished = models.Match.objects.filter(evening=OuterRef("pk"), status=Status.FINISHED)
    return models.Evening.objects.filter(Exists(finished), club=club_id).order_by("-pk")


class Standing(NamedTuple):
    """A club's totals with tonight's points in them, and the names that its people have now."""

    table: Snapshot
    totals: Totals
    players: dict[int, Player]

    @classmethod
    def of(cls, table: Snapshot) -> "Standing":
        assert table.id
        totals = totals_of(table.id)
        tonight = models.Evening.objects.filter(
            pk=table.evening.id or 0, club=table.id, pk__gt=totals.last
        )
        for evening, season in tonight.values_list("pk", "season"):
            totals.add(evening, season, scores_at(table), is_over=False)
        ids = {*table.club.members, *(each.who.player for each in totals.people.values())}
        return cls(table, totals, Player.objects.in_bulk([pk for pk in ids if pk]))

    def named(self, who: Entrant) -> tuple[int | None, str]:
        if who.player is None:
            return None, who.name or str(ANONYMOUS)
        player = self.players.get(who.player)
        return (player.pk, str(player)) if player else (None, str(ANONYMOUS))

    def is_listed(self, key: str) -> bool:
        """Everyone is, apart from those who have left the club or were never let into it."""
        if (regular := self.totals.people.get(key)) is None:
            return False
        return (
            regular.who.player not in self.players or regular.who.player in self.table.club.members
        )

    def season(self, number: int) -> list[SeasonStanding]:
        """Nobody's place changes because someone has gone, and a past season still lists them."""
        lines, is_past = (
            self.totals.seasons.get(number, {}).items(),
            number < self.table.club.season,
        )
        places = places_by([(-x.evenings_won, -x.points, -x.evenings) for _key, x in lines])
        rows = [
            SeasonStanding(
                *self.named(who),
                who.colour,
                who.character,
                x.evenings_won,
                x.points,
                x.evenings,
                place,
            )
            for (key, x), place in zip(lines, places, strict=True)
            if is_past or self.is_listed(key)
            for who in [self.totals.people[key].who]
        ]
        return sorted(rows, key=lambda row: row.place)

    def members(self) -> list[ClubMember]:
        found = (self.players[pk] for pk in self.table.club.members if pk in self.players)
        return [ClubMember(player.pk, str(player), player.is_guest) for player in found]

    def head_to_head(self, player_id: int | None) -> list[HeadToHead]:
        rivals = self.totals.rivals_of(str(player_id)) if self.is_listed(str(player_id)) else {}
        found = [
            HeadToHead(*self.named(self.totals.people[key].who), *record)
            for key, record in rivals.items()
            if self.is_listed(key)
        ]
        return sorted(found, key=lambda each: -each.ahead - each.behind)

    def records(self) -> list[ClubRecord]:
        people = self.totals.people
        return [
            ClubRecord(
                kind,
                best.count,
                self.named(people[best.holder].who)[1] if best.holder else None,
                best.evening,
            )
            for kind, best in self.totals.records.items()
        ]

    def daily(self, day: date) -> list[MemberDailyScore]:
        members = [pk for pk in self.table.club.members if pk in self.players]
        attempts = models.DailyAttempt.objects.filter(
            day__date=day, finished=True, player__in=members
        )
        rows = attempts.order_by("-right", "-cards", "pk").values_list("player", "right", "cards")
        return [
            MemberDailyScore(pk, str(self.players[pk]), right, cards) for pk, right, cards in rows
        ]

    @property
    def present(self) -> int:
        return sum(sitter.is_person and sitter.connected for sitter in self.table.seats)

    def summary(self, season: int) -> ClubSummary:
        table, club = self.table, self.table.club
        latest = evenings_played(table.id).values_list("pk", flat=True)[:EVENINGS_LISTED]
        return ClubSummary(
            id=table.id or 0,
            name=club.name,
            code=table.code,
            owner=club.owner_id,
            present=self.present,
            season_number=season,
            season=self.season(season),
            evenings_played=self.totals.evenings,
            evenings=sorted(latest),
        )


def summary_of(table: Snapshot) -> ClubSummary:
    return Standing.of(table).summary(table.club.season)
