from django.urls import path

from games.stats import pages

urlpatterns = [
    path("stats/", pages.my_stats, name="my_stats"),
    path("players/<int:pk>/", pages.stats_page, name="stats"),
    path("players/<int:pk>/<game>/", pages.stats_page, name="stats"),
    path("leaderboards/", pages.leaderboard_page, name="leaderboard"),
    path("leaderboards/<game>/", pages.leaderboard_page, name="leaderboard"),
]
