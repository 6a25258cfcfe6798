from django import forms
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from decks.models import BetshilCard, Fact


@extend_schema_field(int)
class IdFilter(filters.NumberFilter):
    """A whole number that a database can compare."""

    field_class = forms.IntegerField

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, min_value=0, max_value=2**53, **kwargs)


class CardFilter(filters.FilterSet):
    pack = IdFilter()
    search = filters.CharFilter("text", "icontains", max_length=300)


class FactFilter(CardFilter):
    class Meta:
        model = Fact
        fields = ["status", "language", "answer", "topic", "difficulty"]


class BetshilCardFilter(CardFilter):
    points = IdFilter()

    class Meta:
        model = BetshilCard
        fields = ["status", "language", "kind"]
