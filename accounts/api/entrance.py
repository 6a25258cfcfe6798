"""Three ways to get a token: as a guest, by signing in, and by registering."""

from typing import Any

from allauth.account.forms import SignupForm
from allauth.core import ratelimit
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.bodies import password_errors, read
from accounts.api.me import PlayerSerializer
from accounts.borrowing import have_played_each_other
from accounts.lifecycle import merge
from accounts.models import MAX_TOKEN_NAME_LENGTH, USERNAME_TAKEN, Player, Token
from accounts.names import MAX_NAME_LENGTH, clean_name, require_visible
from accounts.passwords import check_credentials
from accounts.rates import NEW_GUESTS, SIGN_INS, signs_in
from guards.rates import MINUTE, limited, throttled
from guards.refusals import Refusal


class GuestSerializer(serializers.Serializer[None]):
    name = serializers.CharField(help_text=f"At most {MAX_NAME_LENGTH} characters.")

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class CredentialsSerializer(serializers.Serializer[None]):
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)
    name = serializers.CharField(
        max_length=MAX_TOKEN_NAME_LENGTH,
        required=False,
        validators=[require_visible],
        help_text="The token's name.",
    )
    read_only = serializers.BooleanField(required=False)  # type: ignore[assignment]


class GrantSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    player = PlayerSerializer()


def grant(player: Player, **details: object) -> Response:
    granted = {"token": Token.issue_on_sign_in(player, **details), "player": player}
    return Response(GrantSerializer(granted).data, 201)


@limited(NEW_GUESTS)
class Guests(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=GuestSerializer, responses={201: GrantSerializer})
    def post(self, request: Request) -> Response:
        """Become a guest."""
        name = read(request, GuestSerializer)["name"]
        with transaction.atomic():  # One flush for the player and the token.
            return grant(Player.new_guest(name))


@signs_in
class Tokens(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=CredentialsSerializer, responses={201: GrantSerializer})
    def post(self, request: Request) -> Response:
        """Sign in. A guest who sends their token along brings their seats and matches."""
        sent = read(request, CredentialsSerializer)
        with password_errors():
            player = check_credentials(request, sent.pop("username"), sent.pop("password"))
        if player is None:
            raise exceptions.AuthenticationFailed(_("The username or the password is wrong."))
        granted = grant(player, **sent)  # First, since a guest who is refused must stay a guest.
        sender = request.auth.player if isinstance(request.auth, Token) else None
        if sender and sender.is_guest and not have_played_each_other(sender, player):
            merge(sender, player)
        return granted


@signs_in
class Players(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=CredentialsSerializer, responses={201: GrantSerializer})
    def post(self, request: Request) -> Response:
        """Register. A guest who sends their token along stays the same player."""
        sent = read(request, CredentialsSerializer)
        if not ratelimit.consume(request, action="signup"):
            raise throttled(SIGN_INS.message, MINUTE)
        passwords = dict.fromkeys(["password1", "password2"], sent.pop("password"))
        form = SignupForm({"username": sent.pop("username"), **passwords})
        if not form.is_valid():
            raise Refusal("invalid", " ".join(e for errors in form.errors.values() for e in errors))
        try:
            player = form.save(request)
        except IntegrityError:  # Somebody took it meanwhile.
            raise Refusal("invalid", USERNAME_TAKEN) from None
        return grant(player, **sent)
