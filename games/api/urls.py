from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from accounts.api import entrance, me
from decks.api import urls as decks
from games.api import errors, games, matches, stats, tables

urlpatterns = [
    # First, because these are the routes that are called on every move.
    path("tables/", tables.Tables.as_view()),
    path("tables/<str:code>/", tables.Table.as_view()),
    *(
        path(f"tables/<str:code>/{route}/", tables.TableCommand.as_view(command=command))
        for route, command in tables.ROUTES.items()
    ),
    path("guests/", entrance.Guests.as_view()),
    path("tokens/", entrance.Tokens.as_view()),
    path("players/", entrance.Players.as_view()),
    path("me/", me.Me.as_view()),
    path("me/tokens/", me.MyTokens.as_view()),
    path("me/tokens/<int:pk>/", me.MyToken.as_view()),
    path("me/password/", me.MyPassword.as_view()),
    path("me/data/", me.MyData.as_view()),
    path("me/delete/", me.MyDeletion.as_view()),
    path("games/", games.Games.as_view()),
    path("matches/", matches.Matches.as_view()),
    path("matches/<int:pk>/", matches.Match.as_view()),
    path("matches/<int:pk>/events/", matches.Events.as_view()),
    path("matches/<int:pk>/replay/", matches.Replay.as_view()),
    path("matches/<int:pk>/share/", matches.Share.as_view()),
    path("players/<int:pk>/stats/", stats.Stats.as_view()),
    path("leaderboards/<str:game>/", stats.Leaderboard.as_view()),
    *decks.urlpatterns,
    path("schema/", SpectacularJSONAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
    re_path(r"", errors.no_such_route),
]
