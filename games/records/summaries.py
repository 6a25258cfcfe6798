"""Who played a match and how it came out, and who may know."""

from typing import Any, Literal, NamedTuple

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.names import ANONYMOUS
from games import clock, models
from games.models import Status
from games.registry import GAMES
from games.rules.base import Seat
from games.rules.game import Award
from games.rules.standings import Standings
from games.storage.evenings import character_of
from guards.refusals import Refusal

Outcome = Literal["won", "lost", "abandoned", "playing"]


class MatchSeat(Struct):
    id: Seat
    player: int | None
    name: str
    colour: int
    character: str
    bot: bool
    left: bool
    # An index into the match's `teams`. Its members have its place.
    team: int | None
    place: int | None
    won: bool
    # The points that the match gave or took, or null if it left this rating as it was.
    rating_change: int | None


class MatchSummary(Struct):
    id: int
    game: str
    preset: str
    options: dict[str, Any]
    status: str
    rated: bool
    ended_by_host: bool
    started_at: str
    ended_at: str | None
    seat: Seat | None
    result: Outcome | None
    seats: list[MatchSeat]
    teams: list[str]
    winners: list[Seat]
    awards: list[Award]


def standings_of(match: models.Match) -> Standings | None:
    if match.status != Status.FINISHED:
        return None
    rows = match.participants.all()
    team_winners = [row.seat for row in rows if row.won] if match.teams else None
    return Standings.of([row.place or 0 for row in rows], [row.left for row in rows], team_winners)


def is_rated(match: models.Match, seat: Seat | None) -> bool:
    """Whether it can move this seat's rating or, for a spectator, everyone's."""
    rated = getattr(match, "rated", None)
    if rated is None or not rated.counts_for(seat):
        return False
    someone_is_last = rated.forfeited_by is not None or any(
        r.left for r in match.participants.all()
    )
    return match.status != Status.ABANDONED or someone_is_last


def summarise(match: models.Match, seat: Seat | None) -> MatchSummary:
    rows, standings = list(match.participants.all()), standings_of(match)
    places = standings.places if standings else [None] * len(rows)
    winners = set(standings.winners if standings else ())
    rated = getattr(match, "rated", None) or models.RatedMatch()
    seats = [
        MatchSeat(
            id=row.seat,
            player=row.player_id,
            name=row.name or str(ANONYMOUS),
            colour=row.colour,
            character=character_of(row),
            bot=row.bot,
            left=row.left,
            team=row.team,
            place=place,
            won=row.seat in winners,
            rating_change=rated.changes[row.seat] if rated.changes else None,
        )
        for row, place in zip(rows, places, strict=True)
    ]
    result: Any = None
    if seat is not None:
        result = ("won" if seats[seat].won else "lost") if standings else match.status
    return MatchSummary(
        id=match.pk,
        game=match.game,
        preset=match.preset,
        options=match.options,
        status=match.status,
        rated=is_rated(match, seat),
        ended_by_host=match.ended_by_host or rated.forfeited_by is not None,
        started_at=clock.iso(match.started_at),
        ended_at=None if match.status == Status.PLAYING else clock.iso(match.moved_at),
        seat=seat,
        result=result,
        seats=seats,
        teams=match.teams,
        winners=[each.id for each in seats if each.won],
        awards=msgspec.convert(match.awards, list[Award]),
    )


def readable() -> QuerySet[models.Match]:
    """Without the state and the frozen cards, which hold secrets and are large."""
    matches = models.Match.objects.defer("state", "revealed")
    return matches.select_related("rated").prefetch_related("participants")


def seats_of(player_id: int | None) -> QuerySet[models.Participant]:
    return models.Participant.objects.filter(player=player_id or 0)


def matches_of(
    player_id: int | None, seats: QuerySet[models.Participant] | None = None
) -> QuerySet[Any]:
    """The latest first, each with the player's `seat`, which is None where they only hosted.

    Given some of the player's `seats`, it has only the matches of those.
    """
    theirs = seats_of(player_id)
    hosted = models.Match.hosts.through.objects.filter(player=player_id or 0).values("match")
    ids = (theirs if seats is None else seats).order_by().values("match")
    seat = Subquery(theirs.filter(match=OuterRef("pk")).values("seat")[:1])
    found = readable().filter(pk__in=ids.union(hosted) if seats is None else ids)
    return found.annotate(seat=seat).order_by("-pk")


class Viewing(NamedTuple):
    match: models.Match
    seat: Seat | None


def open_match(match_id: int, player_id: int | None, key: str | None = None) -> Viewing:
    """A shared link shows what a stranger would see, even to a player, who can so check it."""
    if match := readable().filter(pk=match_id, game__in=GAMES).first():
        if key and constant_time_compare(key, share_key(match) or ""):
            match.is_opened_by_link = True
            return Viewing(match, None)
        for row in match.participants.all():
            if player_id is not None and row.player_id == player_id:
                return Viewing(match, row.seat)
        if has_hosted(match, player_id):
            return Viewing(match, None)
    if key:
        message = _("This link has been stopped, or is not complete. Ask a player for a new one.")
        raise Refusal("not_found", message)
    raise Refusal("not_found", _("There is no such match, or it has not been shared with you."))


def has_hosted(match: models.Match, player_id: int | None) -> bool:
    return player_id is not None and match.hosts.filter(pk=player_id).exists()


def share_key(match: models.Match) -> str | None:
    return models.Share.objects.filter(match=match).values_list("key", flat=True).first()
