"""Facts and dares as JSON."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from decks.api.base import LARGEST_ID
from decks.exporting.files import translations_of
from decks.models import Dare, Fact, Pack
from decks.models.reviews import MAX_NOTE_LENGTH
from decks.vocabulary import NEEDS, Answer, DareKind, Status

SHARED = ["id", "version", "pack", "status", "translations", "author", "check_by", "last_dealt"]


def optional_list() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False)


class ReviewNoteSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.IntegerField(source="author_id", read_only=True, allow_null=True)
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)
    written_at = serializers.DateTimeField(read_only=True)
    status = serializers.ChoiceField(
        Status.values,
        write_only=True,
        required=False,
        help_text="Give the card this too: `draft` sends it back, and `in_review` sends it again.",
    )


class TranslationSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False)
    note = serializers.CharField(required=False, allow_blank=True)
    answers = optional_list()
    gap = serializers.CharField(required=False, allow_blank=True)
    decoys = optional_list()
    status = serializers.ChoiceField(
        Status.choices, required=False, help_text="Given when it is not the card's own."
    )
    outdated = serializers.BooleanField(
        required=False, help_text="The original has changed since. Send false to confirm it."
    )
    note_outdated = serializers.BooleanField(
        required=False,
        help_text="The original's note has changed, and is shown in place of this one.",
    )


class TranslationsField(serializers.DictField):
    child = TranslationSerializer(allow_null=True)

    def get_attribute(self, instance: Any) -> Any:
        return translations_of(instance)

    def to_representation(self, value: Any) -> Any:
        return value


class CardSerializer(serializers.ModelSerializer[Any]):
    pack = serializers.PrimaryKeyRelatedField(
        queryset=Pack.objects.all(),
        pk_field=serializers.IntegerField(min_value=0, max_value=LARGEST_ID),
    )
    version = serializers.IntegerField(
        required=False, help_text="Send the one you read, and a rival edit is refused as `stale`."
    )

    translations = TranslationsField(
        required=False, help_text="By language. One that is left out stays, and null removes one."
    )


class FactSerializer(CardSerializer):
    decoys = optional_list()

    def get_uniqueness_extra_kwargs(self, *args: Any) -> Any:
        return {}, {}  # A place would otherwise be required, or be emptied by a PUT without one.

    class Meta:
        model = Fact
        fields = [*SHARED, *Fact.FIELDS, *Fact.PLACE, *Fact.COUNTERS]
        validators: list[Any] = []  # `decks.writing` checks the card as a whole.


@extend_schema_serializer(component_name="BetshilCard")
class DareSerializer(CardSerializer):
    tags = serializers.ListField(child=serializers.ChoiceField(list(NEEDS)), required=False)
    answers = optional_list()
    decoys = optional_list()

    class Meta:
        model = Dare
        fields = [*SHARED, *Dare.FIELDS, *Dare.COUNTERS]
        validators: list[Any] = []


class EntrySerializer(serializers.Serializer[Any]):
    """A fact or a dare. One with the `id` or the text of a card in the pack changes that card."""

    id = serializers.CharField(required=False)
    kind = serializers.ChoiceField(["fact", *DareKind.values], required=False)
    text = serializers.CharField()
    language = serializers.CharField(required=False)
    status = serializers.ChoiceField(Status.values, required=False)
    children = serializers.BooleanField(required=False)
    adults = serializers.BooleanField(required=False)
    translations = TranslationsField(required=False)
    fingerprint = serializers.CharField(
        required=False, help_text="Send it back with `clashes`, to keep edits made since."
    )
    answer = serializers.ChoiceField(Answer.values, required=False)
    note = serializers.CharField(required=False, allow_blank=True)
    topic = serializers.CharField(required=False, allow_blank=True)
    difficulty = serializers.CharField(required=False, allow_blank=True)
    source = serializers.CharField(required=False, allow_blank=True)  # type: ignore[assignment]
    gap = serializers.CharField(required=False, allow_blank=True)
    points = serializers.IntegerField(required=False)
    timer = serializers.IntegerField(required=False, allow_null=True)
    tags = optional_list()
    answers = optional_list()
    decoys = optional_list()
