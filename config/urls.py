from django.contrib import admin
from django.urls import path

from accounts.first_admin import create_first_admin

urlpatterns = [
    path("setup/<str:token>/", create_first_admin, name="first_admin"),
    path("admin/", admin.site.urls),
]
