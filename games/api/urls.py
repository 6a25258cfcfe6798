from django.urls import path

from games.api import daily, evenings, games, matches, stats, tables
from games.tables.act import ROUTES

urlpatterns = [
    # First, because these are the routes that are called on every move.
    path("tables/", tables.Tables.as_view()),
    path("tables/<str:code>/", tables.Table.as_view()),
    *(
        path(f"tables/<str:code>/{route}/", tables.TableCommand.as_view(command=command))
        for route, command in ROUTES.items()
    ),
    path("games/", games.Games.as_view()),
    path("games/<slug:game>/rules/", games.Rules.as_view()),
    path("matches/", matches.Matches.as_view()),
    path("matches/<int:pk>/", matches.Match.as_view()),
    path("matches/<int:pk>/events/", matches.Events.as_view()),
    path("matches/<int:pk>/replay/", matches.Replay.as_view()),
    path("matches/<int:pk>/results/<slug:file_format>/", matches.Results.as_view()),
    path("matches/<int:pk>/share/", matches.Share.as_view()),
    path("evenings/", evenings.Evenings.as_view()),
    path("evenings/<int:pk>/", evenings.Evening.as_view()),
    path("evenings/<int:pk>/share/", evenings.Share.as_view()),
    path("evenings/<int:pk>/highlights/<slug:highlight>/", evenings.EveningHighlight.as_view()),
    path("clubs/", evenings.Clubs.as_view()),
    path("clubs/<int:pk>/", evenings.Club.as_view()),
    path("players/<int:pk>/stats/", stats.Stats.as_view()),
    path("daily/", daily.Days.as_view()),
    path("daily/<str:day>/", daily.Day.as_view()),
    path("prompts/", games.Ideas.as_view()),
    path("leaderboards/<str:game>/", stats.Leaderboard.as_view()),
]
