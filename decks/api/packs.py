"""The packs that a host can choose from, and making, changing and deleting one."""

from typing import Any

from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from decks.api.base import DELETED, GameField, PackRoute
from decks.api.filters import GameFilter
from decks.forms.garbage import collector_paused
from decks.models import Pack, PackGrant, Right
from decks.rights import require
from decks.supply import cards
from decks.vocabulary import KINDS_BY_GAME, PRINTED_GAMES
from decks.writing import discarded
from decks.writing.packs import bring_back_pack, delete_pack, save_pack
from guards.refusals import Refusal


class PackSerializer(serializers.ModelSerializer[Pack]):
    game = GameField()
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="The cards that can be dealt, by deck."
    )
    languages = serializers.ListField(
        child=serializers.CharField(), help_text="Its own, then any other that a card is dealt in."
    )
    private = serializers.BooleanField(source="is_private")
    mine = serializers.BooleanField(help_text="The caller owns this private pack.")
    rights = serializers.ListField(
        child=serializers.ChoiceField(Right.values), help_text="The caller's, in a private pack."
    )

    class Meta:
        model = Pack
        fields = [
            "id",
            "name",
            "game",
            "language",
            "languages",
            "description",
            "starter",
            "listed",
            "counts",
            "private",
            "mine",
            "rights",
        ]


class PackChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100, required=False)
    language = serializers.CharField(max_length=12, required=False)
    description = serializers.CharField(required=False, allow_blank=True)
    listed = serializers.BooleanField(required=False)


class NewPackSerializer(PackChangeSerializer):
    name = serializers.CharField(max_length=100)
    game = serializers.ChoiceField(
        list(KINDS_BY_GAME), help_text="`bullshit` for facts, `betshil` for dares."
    )
    private = serializers.BooleanField(
        default=True, help_text="Authors and editors can send false."
    )


class PackFilter(GameFilter):
    language = filters.CharFilter(method="later", help_text="Any of its `languages`.")

    class Meta:
        model = Pack
        fields = ["starter", "listed"]

    def later(self, packs: Any, name: str, value: str) -> Any:
        """The view does it, once it has worked the languages out."""
        return packs


class PackReplies(PackRoute):
    serializer_class = PackSerializer

    def get_permissions(self) -> Any:
        return [AllowAny() if self.request.method in ("GET", "HEAD") else IsAuthenticated()]

    def described(self, packs: list[Any]) -> list[Any]:
        counts, languages = cards.counts_by_pack(packs), cards.languages_by_pack(packs)
        given = set(PackGrant.objects.filter(player=self.player.pk).values_list("pack", "right"))
        for pack in packs:
            pack.counts, pack.languages = counts[pack.pk], languages[pack.pk]
            pack.mine = pack.is_private and pack.owner_id == self.player.pk
            pack.rights = [r for r in sorted(Right.values) if pack.mine or (pack.pk, r) in given]
        return packs

    def deleted(self) -> Any:
        return discarded.recent(Pack.everything.filter(owner=self.player.pk))

    def reply(self, pack: Pack, status: int = 200) -> Response:
        return Response(PackSerializer(self.described([pack])[0]).data, status)


class Packs(mixins.ListModelMixin, PackReplies):
    queryset = Pack.objects.all()
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = PackFilter

    def get_queryset(self) -> Any:
        return self.deleted() if self.request.GET.get("deleted") == "true" else self.reachable()

    def filter_queryset(self, queryset: Any) -> Any:
        packs = self.described(list(super().filter_queryset(queryset)))
        if language := self.request.GET.get("language", "").strip():
            packs = [pack for pack in packs if language in pack.languages]
        sees_all, stock = self.staff_may("view", Pack), cards.stock_by_pack(packs)
        return [pack for pack in packs if sees_all or pack.is_private or stock[pack.pk]]

    @extend_schema(parameters=[DELETED])
    def get(self, request: Request) -> Response:
        """Packs with cards to deal, and the caller's private ones. Staff see empty ones too."""
        return self.list(request)

    @extend_schema(request=NewPackSerializer, responses={201: PackSerializer})
    def post(self, request: Request) -> Response:
        """Make a pack, which is private unless an author or editor says otherwise."""
        sent = self.sent(NewPackSerializer)
        blank = Pack(
            kind=KINDS_BY_GAME[sent.pop("game")], owner=self.player if sent.pop("private") else None
        )
        require(blank.is_private or self.staff_may("add", Pack))
        return self.reply(save_pack(self.player, blank, sent), 201)


class OnePack(PackReplies):
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.pack(pk))

    @extend_schema(request=PackChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        pack = self.changeable(pk, "change")
        fixed = {"game": PRINTED_GAMES[pack.kind], "private": pack.is_private}
        sent = self.sent(PackChangeSerializer)
        if any(request.data.get(name, value) != value for name, value in fixed.items()):
            raise Refusal("invalid", _("A pack's game, and whether it is private, cannot change."))
        return self.reply(save_pack(self.player, pack, sent))

    @collector_paused()
    def delete(self, request: Request, pk: int) -> Response:
        """With its cards. A private pack can be brought back for a week."""
        delete_pack(self.player, self.changeable(pk, "delete"))
        return Response(status=204)

    def changeable(self, pk: int, verb: str) -> Pack:
        pack = self.pack(pk)
        require(pack.is_private or self.staff_may(verb, Pack))
        return self.own_pack(pk) if pack.is_private else pack


class Restore(PackReplies):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Bring back a private pack that you deleted in the last week."""
        bring_back_pack(self.player, generics.get_object_or_404(self.deleted(), pk=pk))
        return self.reply(self.pack(pk))
