"""A pack's cards, in the form that `export_cards` prints."""

from codecs import BOM_UTF8
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from decks import access
from decks.api.base import DELETED, LANGUAGE, PackRoute
from decks.api.pack_files import HowToImportSerializer, ImportedSerializer, ImportRoute
from decks.api.serializers import EntrySerializer
from decks.exporting import files
from decks.forms.fields import asked_language
from decks.rights import require
from decks.writing import discarded
from decks.writing.cards import delete_cards, save_card
from decks.writing.ordering import move_card
from guards.refusals import Refusal


class PackCards(ImportRoute):
    @extend_schema(parameters=[DELETED], responses=EntrySerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The cards that the caller may edit. To bring back a deleted one, send it again."""
        pack = self.writable_pack(pk)
        cards = access.readable_cards(pack, self.player)
        if request.GET.get("deleted") == "true":
            cards = discarded.recent(access.cards_met(pack, self.player))
        return self.paged(cards, lambda card: files.as_entry(card, pack))

    @extend_schema(
        parameters=[HowToImportSerializer],
        request={"application/json": EntrySerializer(many=True)},
        responses=ImportedSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add or change a list of cards: all of them, or none."""
        pack, content = self.writable_pack(pk, "add"), request.data.get("content", b"")
        if not content.removeprefix(BOM_UTF8).lstrip().startswith(b"["):
            raise Refusal("invalid", _("Send a list of cards here, or a file to import/."))
        return self.take(pack, content, is_a_list=True)


class PackCard(PackRoute):
    serializer_class = EntrySerializer

    @extend_schema(parameters=[LANGUAGE])
    def delete(self, request: Request, pk: int, card: str) -> Response:
        """Delete a card or, in a private pack and with `language`, only that translation."""
        pack, language = self.writable_pack(pk, "delete"), asked_language(request)
        cards = access.readable_cards(pack, self.player)
        found = generics.get_object_or_404(cards, uid=card)
        if language:
            require(pack.is_private, _("Send null for that translation in a PATCH of the card."))
            save_card(self.player, found, {}, {language: None})
        else:
            delete_cards(self.player, cards.filter(pk=found.pk))
        return Response(status=204)


class MoveCardSerializer(serializers.Serializer[Any]):
    to = serializers.IntegerField(help_text="Its new number in the pack, from 1.")


class MoveCard(PackRoute):
    @extend_schema(request=MoveCardSerializer, responses={204: None})
    def post(self, request: Request, pk: int, card: str) -> Response:
        """Change the order in which a private pack's cards are listed, exported and played."""
        pack = self.own_pack(pk)
        found = generics.get_object_or_404(access.readable_cards(pack, self.player), uid=card)
        move_card(self.player, pack, found.pk, self.sent(MoveCardSerializer)["to"])
        return Response(status=204)
