from django.urls import path

from games.pages import home, table

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/<slug>/", home.rules, name="rules"),
    path("t/<code>/", table.table_page, name="table"),
    path("t/<code>/join/", table.join, name="join"),
    path("t/<code>/screen/", table.big_screen, name="big_screen"),
    path("t/<code>/qr.svg", table.qr_code, name="qr_code"),
]
