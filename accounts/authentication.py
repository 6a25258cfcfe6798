"""Programs say who they are with `Authorization: Bearer <token>`."""

from typing import Any

from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.models import Player, Token
from guards.refusals import Refusal


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        # Here rather than in a permission, which a route could forget to list.
        found = super().authenticate(request)
        if found and found[1].read_only and request.method not in SAFE_METHODS:
            raise Refusal("forbidden", _("This token is read-only."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = Token.find(key)
        if token is None:
            raise AuthenticationFailed(_("That token is not valid."))
        token.player.note_visit()
        return token.player, token


class SessionCopy(dict[str, Any]):
    """Django's `get_user` can end or move this without touching the stored session."""

    def flush(self) -> None: ...

    def cycle_key(self) -> None: ...


def signed_in_to(session: SessionBase) -> Any:
    """A stale session is left for a request to end, which gives a borrowed phone back."""
    request: Any = HttpRequest()
    request.session = SessionCopy(session.items())
    return get_user(request)


def sender_of(request: HttpRequest) -> Any:
    """Who sent a request that has not reached its view yet. Only the API takes a token."""
    words = request.headers.get("Authorization", "").split()
    is_bearer = len(words) == 2 and words[0].lower() == "bearer"
    token = Token.find(words[1]) if is_bearer and request.path_info.startswith("/api/") else None
    return token.player if token else signed_in_to(request.session)
