"""Getting a token, and asking whose it is."""

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player, Token
from accounts.names import clean_name


class PlayerSerializer(serializers.ModelSerializer[Player]):
    name = serializers.CharField(source="__str__", read_only=True)

    class Meta:
        model = Player
        fields = ["id", "name", "is_guest"]


class GuestSerializer(serializers.Serializer[None]):
    name = serializers.CharField()

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class CredentialsSerializer(serializers.Serializer[None]):
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)


def grant(player: Player) -> Response:
    return Response({"token": Token.issue(player), "player": PlayerSerializer(player).data}, 201)


class Guests(APIView):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        guest = GuestSerializer(data=request.data)
        guest.is_valid(raise_exception=True)
        return grant(Player.new_guest(guest.validated_data["name"]))


class Tokens(APIView):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        credentials = CredentialsSerializer(data=request.data)
        credentials.is_valid(raise_exception=True)
        player = authenticate(request, **credentials.validated_data)
        if not isinstance(player, Player):
            raise AuthenticationFailed(_("The username or the password is wrong."))
        return grant(player)


class Me(APIView):
    def get(self, request: Request) -> Response:
        assert isinstance(request.user, Player)
        return Response(PlayerSerializer(request.user).data)
