"""A player's stats, and the leaderboards."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.pages import for_players
from accounts.twins import Twins
from games import clock, models
from games.daily import streaks
from games.pages.home import blurbs
from games.records import reports
from games.records.ratings import FIRST_POINTS
from games.registry import GAMES
from games.screen.charts import Series, line_chart
from games.screen.cookies import wants_clean_names
from games.screen.templates import layout_of
from guards.paging import number_in, page_of

ROWS_PER_PAGE = 25


@for_players
def my_stats(request: HttpRequest, player: Player) -> HttpResponse:
    return redirect("stats", player.pk)


def favourite_game(player: Player) -> str:
    records = models.Record.objects.filter(player=player, game__in=GAMES)
    most_played = records.order_by("-played", "game").values_list("game", flat=True)
    return most_played.first() or next(iter(GAMES))


def tell_apart(rows: list[Any], *also_shown: tuple[int, str]) -> Twins:
    twins = Twins([*((row.id, row.name) for row in rows), *also_shown])
    for row in rows:
        row.name = twins.label(row.id, row.name)
    return twins


@never_cache
def stats_page(request: HttpRequest, pk: int, game: str | None = None) -> HttpResponse:
    player = reports.visible_player(pk, request.user.pk)
    game = reports.known_game(game or favourite_game(player))
    stats = reports.game_stats(player, game, request.user.pk)
    twins = tell_apart(stats.opponents, (player.pk, str(player)))
    ratings = {point.id: point.rating for point in stats.ratings}
    if 1 in ratings:
        ratings = {0: FIRST_POINTS} | ratings
    layout = layout_of(game, get_language(), wants_clean_names(request))
    context = {
        "player": player,
        "name": twins.label(player.pk, str(player)),
        "is_mine": player.pk == request.user.pk,
        "games": blurbs(request),
        "stats": stats,
        "rated_at": stats.ratings[-1].at if stats.ratings else None,
        "chart": line_chart(list(ratings), [Series(_("Rating"), 0, list(ratings.values()))]),
        "figures": layout.figures(Counter(stats.figures), stats.opponents),
        "page": page_of(request, stats.opponents, ROWS_PER_PAGE),
        "daily": daily_record(request, player),
    }
    return render(request, "stats/player.html", context)


def daily_record(request: HttpRequest, player: Player) -> dict[str, object] | None:
    """The calendar opens on the month last played, and `months_back` turns its pages."""
    dates = list(streaks.finished_by(player.pk).values_list("day__date", flat=True))
    if not dates:
        return None
    months = sorted({day.replace(day=1) for day in dates}, reverse=True)
    back = number_in(request, "months_back", 0, 0, len(months) - 1)
    # Only the viewer's own zone is known. Anybody else's streak lives while it does anywhere.
    is_mine = player.pk == request.user.pk
    return {
        "streak": (
            streaks.up_to(clock.local_date(), player.pk)
            if is_mine
            else streaks.current(player.pk, clock.now())
        ),
        "played": len(dates),
        "month": months[back],
        "weeks": streaks.calendar(player.pk, months[back]),
        "earlier": back + 1 if back + 1 < len(months) else None,
        "later": back - 1 if back else None,
    }


@never_cache
def leaderboard_page(request: HttpRequest, game: str | None = None) -> HttpResponse:
    game = game or reports.first_game_with_ratings() or next(iter(GAMES))
    page = page_of(request, reports.leaderboard(game), ROWS_PER_PAGE)
    tell_apart(leaders := reports.ranked(page.items))
    context = {
        "slug": game,
        "games": blurbs(request),
        "page": page,
        "leaders": leaders,
    }
    return render(request, "stats/leaderboard.html", context)
