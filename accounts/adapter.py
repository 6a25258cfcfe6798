"""Where django-allauth meets guests."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from accounts.models import Player

logger = logging.getLogger(__name__)

# A table shows no messages, so these would turn up long afterwards.
UNSAID = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Adapter(DefaultAccountAdapter):
    def new_user(self, request: HttpRequest) -> Player:
        """A guest who registers stays the same player, so has nothing to move."""
        player = request.user
        return player if isinstance(player, Player) and player.is_guest else Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        user.is_guest = False
        if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:  # They chose it with the switch.
            user.language = get_language()
        return super().save_user(request, user, form, commit)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the `Host` header, which would let a guesser start afresh at will."""
        login: str = credentials.get("email", credentials.get("username", ""))
        return login.upper().casefold()  # PostgreSQL matches usernames in upper case.

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: Any = None,
        *rest: Any,
        **more: Any,
    ) -> None:
        if message_template not in UNSAID:
            super().add_message(request, level, message_template, *rest, **more)

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Never on the `Host` header: a stranger can ask for this mail, and would get the key."""
        player, token = key.split("-", 1)
        path = reverse("account_reset_password_from_key", kwargs={"uidb36": player, "key": token})
        return settings.PUBLIC_URL + path

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # allauth would greet and sign with the `Host` header, which mail programs make a link.
        site = {"name": "Sahra", "domain": urlsplit(settings.PUBLIC_URL).netloc}
        try:
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except OSError as error:
            # An error page would tell a stranger that the address has an account.
            logger.error("Could not send mail. Check EMAIL_URL: %s", error)
