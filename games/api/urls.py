from django.urls import path, re_path

from accounts import api as accounts
from games.api import errors, tables

urlpatterns = [
    path("guests/", accounts.Guests.as_view()),
    path("tokens/", accounts.Tokens.as_view()),
    path("me/", accounts.Me.as_view()),
    path("tables/", tables.Tables.as_view()),
    path("tables/<code>/", tables.Table.as_view()),
    *(
        path(f"tables/<code>/{route}/", tables.TableCommand.as_view(command=command))
        for route, command in tables.ROUTES.items()
    ),
    re_path(r"", errors.no_such_route),
]
