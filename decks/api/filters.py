from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema_field

from decks import searching
from decks.api.base import LARGEST_ID
from decks.models import Dare, Fact
from decks.models.wordings import in_state
from decks.validation import LANGUAGE_CODE
from decks.vocabulary import KINDS_BY_GAME, TRANSLATION_STATES


@extend_schema_field(int)
class IdFilter(filters.NumberFilter):
    """A whole number that a database can compare."""

    field_class = forms.IntegerField

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, min_value=0, max_value=LARGEST_ID, **kwargs)


class GameFilter(filters.FilterSet):
    game = filters.ChoiceFilter(choices=[(game, game) for game in KINDS_BY_GAME], method="of_game")

    def of_game(self, items: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return items.filter(kind=KINDS_BY_GAME[value])


class CardFilter(filters.FilterSet):
    pack = IdFilter()
    search = filters.CharFilter(method="holding", max_length=300)
    translation = filters.CharFilter(
        method="in_state",
        validators=[
            RegexValidator(rf"\A{LANGUAGE_CODE.pattern}:({'|'.join(TRANSLATION_STATES)})\Z")
        ],
        help_text="A language and a state, such as `fr:missing`, `fr:outdated` or `fr:draft`.",
    )

    def holding(self, cards: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return cards.filter(searching.holding(value, ["text"]))

    def in_state(self, cards: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return cards.filter(in_state(*value.split(":")))


class FactFilter(CardFilter):
    topic = filters.CharFilter(method="about")

    def about(self, facts: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        known = facts.order_by().values_list("topic", flat=True).distinct()
        return facts.filter(topic__in=searching.alike(value, known))

    class Meta:
        model = Fact
        fields = ["status", "language", "answer", "topic", "difficulty", "children", "adults"]


class DareFilter(CardFilter):
    points = IdFilter()

    class Meta:
        model = Dare
        fields = ["status", "language", "kind", "children", "adults"]
