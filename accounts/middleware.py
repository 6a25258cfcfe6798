from contextlib import suppress
from datetime import UTC, tzinfo
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts import borrowing


class PlayerMiddleware(MiddlewareMixin):
    """Applies the visitor's time zone and language, and remembers a guest who may now sign in."""

    def process_request(self, request: Any) -> None:
        timezone.activate(zone_of(request))
        player = request.user
        try:
            request.lender = request.session.get(borrowing.LENDER)
            if not player.is_authenticated:
                return
            player.note_visit()
        except DatabaseError:
            return  # The view meets it too, and there an outage gets its own page.
        if player.is_guest:
            request.guest = player
        elif player.language in dict(settings.LANGUAGES):
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        if getattr(request, "lender", None):
            with suppress(DatabaseError):
                borrowing.give_back(request)
        return response


def zone_of(request: HttpRequest) -> tzinfo:
    """As `zone.js` gave it, in minutes ahead of UTC. The API's times are always in UTC."""
    with suppress(ValueError):
        minutes = int(request.COOKIES.get("utc_offset", ""))
        if -12 * 60 <= minutes <= 14 * 60 and not request.path_info.startswith("/api/"):
            return timezone.get_fixed_timezone(minutes)
    return UTC
