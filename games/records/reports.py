"""Stats and leaderboards as the pages and the API show them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import Rank
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.models import Player
from accounts.names import ANONYMOUS
from games import clock, models
from games.registry import GAMES
from games.rules.characters import by_colour
from guards.refusals import Refusal

RATINGS_SHOWN = 100


class RatingAfter(Struct):
    id: int  # The count of rated matches so far.
    at: str
    rating: int


class Opponent(Struct):
    id: int
    name: str
    is_public: bool
    played: int
    ahead: int
    behind: int
    figures: dict[str, int]


class GameStats(Struct):
    id: str
    game: str
    played: int
    won: int
    streak: int
    best_streak: int
    rating: int | None
    ratings: list[RatingAfter]
    figures: dict[str, int]
    opponents: list[Opponent]


class PlayerStats(Struct):
    id: int
    name: str
    games: list[GameStats]


class Leader(Struct):
    id: int
    rank: int
    name: str
    colour: int
    character: str
    rating: int
    matches: int


def visible_player(player_id: int, viewer: int | None) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if player is None or not (player.is_public or player.pk == viewer):
        raise Refusal("not_found", _("There is no such player, or their profile is private."))
    return player


def known_game(slug: str) -> str:
    if slug not in GAMES:
        raise Refusal("not_found", _("The game must be one of: %(games)s."), games=", ".join(GAMES))
    return slug


def stats_of(player: Player, viewer: int | None) -> PlayerStats:
    return PlayerStats(player.pk, str(player), [game_stats(player, g, viewer) for g in GAMES])


def game_stats(player: Player, game: str, viewer: int | None) -> GameStats:
    theirs = {"player": player, "game": game}
    record = models.Record.objects.filter(**theirs).first() or models.Record()
    points = models.RatingPoint.objects.filter(**theirs).order_by("-number")[:RATINGS_SHOWN]
    ratings = [RatingAfter(p.number, clock.iso(p.at), p.points) for p in list(points)[::-1]]
    opponents = list(opponents_of(player, game, viewer))
    return GameStats(
        id=game,
        game=game,
        played=record.played,
        won=record.won,
        streak=record.streak,
        best_streak=record.best_streak,
        rating=ratings[-1].rating if ratings else None,
        ratings=ratings,
        figures=record.figures,
        opponents=opponents,
    )


def opponents_of(player: Player, game: str, viewer: int | None) -> Iterator[Opponent]:
    rivalries = models.Rivalry.objects.filter(player=player, game=game)
    known = Player.objects.filter(pk__in=rivalries.values("opponent")).in_bulk()
    for r in rivalries.order_by("-played", "opponent_id"):
        other = known.get(r.opponent_id)
        # A private player's results must not show through someone else's page.
        if other is None or other.is_public or viewer in (player.pk, other.pk):
            name, is_public = str(other or ANONYMOUS), bool(other and other.is_public)
            yield Opponent(r.opponent_id, name, is_public, r.played, r.ahead, r.behind, r.figures)


def public_ratings() -> QuerySet[models.Rating]:
    return models.Rating.objects.filter(player__is_private=False, player__is_active=True)


def first_game_with_ratings() -> str | None:
    return next((game for game in GAMES if public_ratings().filter(game=game).exists()), None)


def leaderboard(game: str) -> QuerySet[models.Rating]:
    board = public_ratings().filter(game=known_game(game)).select_related("player")
    # Equal ratings share a place.
    return board.annotate(rank=Window(Rank(), order_by="-points")).order_by("-points", "player")


def ranked(ratings: list[Any]) -> list[Leader]:
    drawn = characters_of([r.player for r in ratings])
    return [
        Leader(r.player_id, r.rank, str(r.player), r.player.avatar_colour, who, r.points, r.matches)
        for r, who in zip(ratings, drawn, strict=True)
    ]


def characters_of(players: list[Player]) -> list[str]:
    """The character that each last played as."""
    seats = models.Participant.objects.filter(player=OuterRef("pk")).order_by("-match")
    found = Player.objects.filter(pk__in=[player.pk for player in players])
    latest = dict(found.values_list("pk", Subquery(seats.values("character")[:1])))
    return [latest.get(player.pk) or by_colour(player.avatar_colour) for player in players]
