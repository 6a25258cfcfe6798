"""The studio's changes, and undoing one."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from decks import rights
from decks.api.base import Route
from decks.forms.differences import differences
from decks.forms.garbage import collector_paused
from decks.models import Change, Dare
from decks.writing.history import alterations_in
from decks.writing.undo import undo

MOST_STEPS = 200


class ChangeSerializer(serializers.ModelSerializer[Change]):
    author = serializers.IntegerField(source="author_id", allow_null=True)
    undone_by = serializers.IntegerField(source="undone_by_id", allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "action", "subject", "author", "made_at", "undone_by"]


class DifferenceSerializer(serializers.Serializer[Any]):
    field = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ChangeStepSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    model = serializers.CharField(help_text="`pack`, `fact`, or `betshilcard` for a dare.")
    name = serializers.CharField()
    differences = DifferenceSerializer(many=True)


class ChangeInFullSerializer(ChangeSerializer):
    steps = ChangeStepSerializer(many=True, help_text=f"At most {MOST_STEPS} of each model.")

    class Meta(ChangeSerializer.Meta):
        fields = [*ChangeSerializer.Meta.fields, "steps"]


class ChangeRoute(Route):
    queryset = Change.objects.all()
    serializer_class: Any = ChangeSerializer

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        rights.require(self.staff_may("view", Change))

    def get_queryset(self) -> QuerySet[Change]:
        return Change.objects.filter(rights.readable(self.player, Change)).order_by("-pk")


class Changes(mixins.ListModelMixin, ChangeRoute):
    filter_backends = [filters.DjangoFilterBackend]
    filterset_fields = ["action"]

    def get(self, request: Request) -> Response:
        """The latest first: everybody's for an editor, and their own for an author."""
        return self.list(request)


class OneChange(ChangeRoute):
    serializer_class = ChangeInFullSerializer

    def get(self, request: Request, pk: int) -> Response:
        change: Any = generics.get_object_or_404(self.get_queryset(), pk=pk)
        change.steps = [
            {
                "id": each.after.id,
                "model": "betshilcard" if each.model is Dare else each.model._meta.model_name,
                "name": str(each.after.instance),
                "differences": [
                    dict(zip(("field", "before", "after"), row, strict=True))
                    for row in differences(each)
                ],
            }
            for each in alterations_in(change, MOST_STEPS, self.player)
        ]
        return Response(ChangeInFullSerializer(change).data)


class Undo(ChangeRoute):
    @extend_schema(request=None)
    @collector_paused()
    def post(self, request: Request, pk: int) -> Response:
        """Replies with the change that undid it. If a later one is in the way, it is `stale`."""
        change = generics.get_object_or_404(self.get_queryset(), pk=pk)
        return Response(ChangeSerializer(undo(self.player, change)).data)
