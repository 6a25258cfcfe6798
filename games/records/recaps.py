"""An evening looked back on, and who may see how much of it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.names import ANONYMOUS
from games import clock, models
from games.models.sharing import new_key
from games.rules.evening import Score, places_of
from games.storage.evenings import outdate_totals, scores_of
from games.storage.highlights import highlights_of
from games.storage.occasions import Highlight
from games.tables.act import act, up_to_date
from games.tables.evenings import Rescore
from guards.refusals import Refusal


class EveningStanding(Struct):
    # Null for a friend on a shared phone, and for an account that has been deleted.
    player: int | None
    name: str
    colour: int
    character: str
    points: int
    wins: int
    place: int


class EveningOutline(Struct):
    id: int
    started_at: str
    ended: bool
    matches: list[int]
    standings: list[EveningStanding]


def evenings_of(player_id: int | None) -> QuerySet[models.Evening]:
    """Those that they took part in, or hosted from the side."""
    player = player_id or 0
    seats = models.Participant.objects.filter(Q(player=player) | Q(credited_to=player))
    hosted = models.Match.objects.filter(hosts=player)
    theirs = Q(pk__in=seats.values("match__evening")) | Q(pk__in=hosted.values("evening"))
    return models.Evening.objects.filter(theirs)


def was_at(evening: models.Evening, player_id: int | None) -> bool:
    """As `evenings_of`, without reading the player's other evenings."""
    matches, player = list(evening.matches.values_list("pk", flat=True)), player_id or 0
    seats = models.Participant.objects.filter(match__in=matches)
    hosts = models.Match.hosts.through.objects.filter(match__in=matches, player=player)
    return seats.filter(Q(player=player) | Q(credited_to=player)).exists() or hosts.exists()


def rescore(evenings: Iterable[int]) -> None:
    """After their matches' names or players have changed. Tables and clubs hold copies."""
    changed = models.Evening.objects.filter(pk__in=list(evenings), table__isnull=False)
    rows = list(changed.values_list("pk", "club", "table__code", "table__evening__id"))
    clubs = {club for _pk, club, _code, _latest in rows}
    tables = {code for pk, _club, code, latest in rows if pk == latest}
    outdate_totals(models.Club.objects.filter(pk__in=clubs))
    for code in sorted(tables):
        act(code, None, Rescore(), clock.now())


def standings(scores: list[Score]) -> list[EveningStanding]:
    return [
        EveningStanding(
            score.who.player if score.who.name else None,
            score.who.name or str(ANONYMOUS),
            score.who.colour,
            score.who.character,
            score.points,
            score.wins,
            place,
        )
        for score, place in zip(scores, places_of(scores), strict=True)
    ]


def outline(evening: models.Evening) -> EveningOutline:
    return EveningOutline(
        id=evening.pk,
        started_at=clock.iso(evening.started_at),
        ended=evening.ended_at is not None,
        matches=list(evening.matches.order_by("pk").values_list("pk", flat=True)),
        standings=standings(scores_of([evening.pk])[evening.pk]),
    )


class Recap(NamedTuple):
    """An evening, as one reader may see it."""

    evening: models.Evening
    reader: int | None
    was_there: bool

    def highlights(self) -> list[tuple[Highlight, bool]]:
        """Each with whether a link and the picture show it."""
        ticked = set(self.evening.shown.values_list("highlight", flat=True))
        found = [(h, not h.is_private or h.id in ticked) for h in highlights_of(self.evening.pk)]
        return [
            (highlight, is_shown) for highlight, is_shown in found if is_shown or self.was_there
        ]

    def require_there(self) -> None:
        if not self.was_there:
            raise Refusal("forbidden", _("Only those who were there can do that."))

    def share(self) -> None:
        self.require_there()
        models.Evening.objects.filter(pk=self.evening.pk, share_key="").update(share_key=new_key())
        self.evening.refresh_from_db()

    def unshare(self) -> None:
        self.require_there()
        models.Evening.objects.filter(pk=self.evening.pk).update(share_key="")

    def tick(self, highlight_id: str, *, shown: bool) -> None:
        """Let a private highlight into the link and the picture, or take it out again."""
        self.require_there()
        theirs = [h.id for h, _is_shown in self.highlights() if self.reader in h.writers]
        if highlight_id not in theirs:
            raise Refusal("forbidden", _("Only its writer can show that to others."))
        ticks = models.ShownHighlight.objects
        if shown:
            tick = models.ShownHighlight(
                evening=self.evening, highlight=highlight_id, writer_id=self.reader or 0
            )
            ticks.bulk_create([tick], ignore_conflicts=True)
        else:
            ticks.filter(evening=self.evening, highlight=highlight_id).delete()


def sees_the_finale(evening: models.Evening, player_id: int | None) -> bool:
    """Someone who only watched may see what a link would show, while they are at the table."""
    shown = evening.table.evening if evening.table else {}
    seats = models.Seat.objects.filter(table=evening.table_id, holder=player_id or 0, left=False)
    return shown.get("id") == evening.pk and "finale" in shown and seats.exists()


def open_recap(evening_id: int, player_id: int | None, key: str | None = None) -> Recap:
    """A link shows what a stranger would see, even to a player, who can so check it."""
    if evening := models.Evening.objects.filter(pk=evening_id).first():
        is_linked = bool(key) and constant_time_compare(key or "", evening.share_key)
        was_there = not is_linked and was_at(evening, player_id)
        is_member = models.Club.objects.filter(pk=evening.club_id, members=player_id or 0).exists()
        if is_linked or was_there or is_member or sees_the_finale(evening, player_id):
            if evening.ended_at is None and evening.table:
                up_to_date(evening.table.code, clock.now())
                evening.refresh_from_db()
            return Recap(evening, player_id, was_there)
    if key:
        message = _("This link has been stopped, or is not complete. Ask a player for a new one.")
        raise Refusal("not_found", message)
    raise Refusal("not_found", _("There is no such evening, or it has not been shared with you."))
