"""Programs say who they are with `Authorization: Bearer <token>`."""

from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.models import Player, Token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        # Here rather than in a permission, which a route could forget to list.
        found = super().authenticate(request)
        if found and found[1].read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied(_("This token is read-only."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = Token.find(key)
        if token is None:
            raise AuthenticationFailed(_("That token is not valid."))
        return token.player, token
