from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player


class PlayerMiddleware(MiddlewareMixin):
    """Applies a player's saved language, and remembers a guest in case they now sign in."""

    def process_request(self, request: Any) -> None:
        player = request.user
        if not isinstance(player, Player):
            return
        if player.is_guest:
            request.guest = player
        elif player.language in dict(settings.LANGUAGES):
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
