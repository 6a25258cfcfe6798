"""What the routes for packs share: who reaches which pack."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import generics, serializers
from rest_framework.response import Response

from decks import access, rights
from decks.models import Pack, Right, card_model
from decks.rates import WRITING
from decks.rights import require
from decks.vocabulary import KINDS_BY_GAME, PRINTED_GAMES, Status
from guards.rates import limited

LARGEST_ID = 2**53
LANGUAGE = OpenApiParameter("language", str)
DELETED = OpenApiParameter(
    "deleted", bool, description="List what was deleted in the last week instead."
)


class GameField(serializers.ChoiceField):
    """A kind of card, under the name of its printed game."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            [("bullshit", _("Bullshit")), ("betshil", _("BETSHIL"))], source="kind", **options
        )

    def to_representation(self, value: str) -> str:
        return PRINTED_GAMES[value]

    def to_internal_value(self, data: Any) -> str:
        return KINDS_BY_GAME[super().to_internal_value(data)]


@limited(WRITING)
class Route(generics.GenericAPIView[Any]):
    filter_backends: Any = []

    @property
    def player(self) -> Any:
        return self.request.user

    def sent(
        self, serializer: type[serializers.Serializer[Any]], data: Any = None
    ) -> dict[str, Any]:
        reading = serializer(data=self.request.data if data is None else data)
        reading.is_valid(raise_exception=True)
        return dict(reading.validated_data)

    def paged(self, items: Any, describe: Any) -> Response:
        return self.get_paginated_response(list(map(describe, self.paginate_queryset(items) or [])))

    def staff_may(self, verb: str, model: Any) -> bool:
        return self.player.is_staff and rights.has_right(self.player, verb, model)

    def is_editor(self) -> bool:
        return self.player.is_staff and rights.is_editor(self.player)


class PackRoute(Route):
    def reachable(self) -> QuerySet[Pack]:
        return Pack.everything.filter(Q(owner=None) | access.held_by(self.player.pk, *Right.values))

    def pack(self, pk: int) -> Pack:
        """A public pack with nothing to deal is known only to those who write cards."""
        pack = self.reachable().filter(pk=pk).first()
        is_known = pack and (pack.is_private or self.staff_may("view", Pack) or has_cards(pack))
        if not (pack and is_known):
            raise Http404(_("There is no such pack."))
        return pack

    def own_pack(self, pk: int) -> Pack:
        pack = self.pack(pk)
        require(pack.owner_id == self.player.pk, _("Only a private pack's owner can do that."))
        return pack

    def editors_pack(self, pk: int) -> Pack:
        pack = self.pack(pk)
        require(
            self.is_editor() and not pack.is_private,
            _("Only an editor can do that, and only to a public pack."),
        )
        return pack

    def writable_pack(self, pk: int, verb: str = "view") -> Pack:
        pack = self.pack(pk)
        if pack.is_private:
            require(Right.ADD in access.rights_of(self.player.pk, pack))
        else:
            require(self.staff_may(verb, card_model(pack.kind)))
        return pack


def has_cards(pack: Pack) -> bool:
    return card_model(pack.kind).objects.filter(pack=pack, status=Status.PUBLISHED).exists()
