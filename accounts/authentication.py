"""Programs say who they are with `Authorization: Bearer <token>`."""

from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import Player, Token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = Token.find(key)
        if token is None:
            raise AuthenticationFailed(_("That token is not valid."))
        return token.player, token
