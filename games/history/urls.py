from django.urls import path

from games.history import pages

urlpatterns = [
    path("matches/", pages.my_matches, name="matches"),
    path("matches/<int:pk>/", pages.match_page, name="match"),
    path("matches/<int:pk>/replay/", pages.replay_page, name="replay"),
    path("matches/<int:pk>/share/", pages.share, name="share_match"),
    path("t/<code>/match/", pages.latest_match, name="latest_match"),
]
