from django.contrib import admin
from django.urls import include, path

from accounts.first_admin import create_first_admin
from config.health import healthz, readyz

urlpatterns = [
    path("", include("games.pages.urls")),
    path("api/v1/", include("games.api.urls")),
    path("", include("accounts.urls")),
    path("", include("games.history.urls")),
    path("", include("games.stats.urls")),
    path("healthz", healthz),
    path("readyz", readyz),
    path("setup/<str:token>/", create_first_admin, name="first_admin"),
    path("admin/", admin.site.urls),
]
