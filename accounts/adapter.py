"""Where django-allauth meets guests."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from accounts.addresses import public_url
from accounts.borrowing import is_borrowed
from accounts.lockout import locked_out
from accounts.models import Player
from accounts.usernames import fold

logger = logging.getLogger(__name__)

# A table shows no messages, so these would turn up long afterwards.
UNSAID = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


def login_in(credentials: dict[str, Any]) -> str:
    return credentials.get("email", credentials.get("username", ""))


class Adapter(DefaultAccountAdapter):
    def new_user(self, request: HttpRequest) -> Player:
        """A guest who registers stays the same player, so has nothing to move."""
        player = request.user
        if isinstance(player, Player) and player.is_guest and not is_borrowed(request):
            return player
        return Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        user.is_guest = False
        if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:  # They chose it with the switch.
            user.language = get_language()
        return super().save_user(request, user, form, commit)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the `Host` header, which would let a guesser start afresh at will."""
        return fold(login_in(credentials))

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise locked_out(request, login_in(credentials)) from None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow:
            Player().require_free(username)
        return super().clean_username(username, shallow=True)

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
        return public_url() + path

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # allauth would greet and sign with the `Host` header, which mail programs make a link.
        site = {"name": "Sahra", "domain": urlsplit(public_url()).netloc}
        try:
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except OSError as error:
            # An error page would tell a stranger that the address has an account.
            logger.error("Could not send mail. Check EMAIL_URL: %s", error)
