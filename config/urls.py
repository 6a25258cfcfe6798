from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import TemplateView

from accounts.first_admin import create_first_admin
from config.http.api_schema import Schema
from games.api.errors import no_such_route

api: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),
    path("", include("accounts.api.urls")),
    path("", include("decks.api.urls")),
    path("schema/", Schema.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
    re_path(r"", no_such_route),
]
handler400 = "config.http.errors.bad_request"
urlpatterns = [
    path("api/v1/", include(api)),
    path("", include("games.pages.urls")),
    path("", include("accounts.urls")),
    path("packs/", include("decks.pages.urls")),
    path("setup/<str:token>/", create_first_admin, name="first_admin"),
    path("admin/", admin.site.urls),
]
