from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin


class PlayerMiddleware(MiddlewareMixin):
    """Applies a player's saved language, and remembers a guest in case they now sign in."""

    def process_request(self, request: Any) -> None:
        player = request.user
        try:
            if not player.is_authenticated:
                return
        except DatabaseError:
            return  # The view meets it too, and there an outage gets its own page.
        if player.is_guest:
            request.guest = player
        elif player.language in dict(settings.LANGUAGES):
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
