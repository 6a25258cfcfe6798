"""A pack's cards in the form that `export_cards` prints: listing, importing and exporting them."""

from codecs import BOM_UTF8
from typing import IO, Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from decks import access
from decks.api.base import PackRoute
from decks.api.serializers import TranslationsField, optional_list
from decks.exporting import files
from decks.forms.fields import asked_language
from decks.forms.garbage import collector_paused
from decks.importing.grid import MAX_BYTES, MAX_PRIVATE_BYTES
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.planning import Plan, plan_import, run_import
from decks.importing.plan.report import notices
from decks.importing.questions import REPLIES, Told
from decks.importing.read import read_file
from decks.models import Pack
from decks.rates import WHOLE_PACKS
from decks.rights import may_import, require
from decks.vocabulary import Answer, DareKind, Status
from decks.writing import discarded
from decks.writing.cards import delete_cards, save_card
from decks.writing.ordering import move_card
from guards.rates import limited
from guards.refusals import Refusal
from guards.uploads import takes_uploads

MOST_CAUSES = 100
LANGUAGE = OpenApiParameter("language", str)
DELETED = OpenApiParameter(
    "deleted", bool, description="List what was deleted in the last week instead."
)


def reply_to(name: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(REPLIES[name][0], required=False, help_text=REPLIES[name][1])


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


class HowToImportSerializer(serializers.Serializer[Any]):
    arrival = serializers.ChoiceField(
        list(map(str, Arrival)), required=False, help_text="In a public pack. `draft` if left out."
    )
    dry_run = serializers.BooleanField(required=False)
    columns = serializers.CharField(required=False, help_text="Such as `text,answer,note`.")
    heading = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The number of the heading's line, or 0 if there is none.",
    )
    encoding = serializers.CharField(required=False, help_text="The file's, such as `cp1252`.")
    kind = reply_to("kind")
    yes_means = reply_to("yes_means")
    first_option = reply_to("first_option")
    html = reply_to("html")
    hidden_rows = reply_to("hidden_rows")
    clashes = reply_to("clashes")


class ImportedSerializer(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    remarks = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="What was skipped, guessed or not applied, if anything.",
    )


class WholeFile(BaseParser):
    """The importer tells a file's format from its content."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        return {"content": stream.read(MAX_BYTES + 1)}


@takes_uploads(may_import)
@limited(WHOLE_PACKS)
class ImportRoute(PackRoute):
    serializer_class = EntrySerializer
    parser_classes = [WholeFile]

    @collector_paused()
    def take(self, pack: Pack, content: bytes, *, is_a_list: bool = False) -> Response:
        how = self.sent(HowToImportSerializer, self.request.query_params.dict())
        if len(content) <= 100 and b"".join(content.split()) == b"[]":
            return Response({"added": 0, "changed": 0, "unchanged": 0})
        most_bytes = MAX_PRIVATE_BYTES if pack.is_private else MAX_BYTES
        grid = read_file(content, "utf-8" if is_a_list else how.get("encoding", ""), most_bytes)
        if is_a_list and not grid.has_heading:
            message = _(
                'Entry %(number)d is not a card such as {"text": "…", "answer": "no_bull"}.'
            )
            raise Refusal("invalid", message, number=1)
        grid.html = "keep" if is_a_list else grid.html
        arrival = Arrival(how.get("arrival", Arrival.DRAFT))
        choices = Choices(pack.name, "", arrival, self.player, Told.from_options(how), pack)
        choices.is_explicit = is_a_list and not choices.told.clashes
        if how.get("dry_run"):
            check(plan := plan_import(grid, choices))
        else:
            plan = run_import(grid, choices, "API", check)
        remarked = plan.reading.skipped + plan.unapplied + plan.copies
        remarks = notices(plan) + list(map(plan.reading.grid.tell, remarked))
        return Response(plan.counts() | ({"remarks": remarks} if remarks else {}))


def check(plan: Plan) -> None:
    plan.refuse_if_need_be(lambda name: f"?{name}=", MOST_CAUSES)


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


class Import(ImportRoute):
    # A route of its own, since generated clients cannot choose between a list and a file.
    @extend_schema(
        parameters=[HowToImportSerializer],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ImportedSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Import any file that the studio reads, sent as the body: all of it, or none."""
        pack = self.writable_pack(pk, "add")
        if request.content_type.startswith("multipart/"):
            raise Refusal("invalid", _("Send the file itself as the body, not in a form."))
        return self.take(pack, request.data.get("content", b""))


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


@limited(WHOLE_PACKS, reads=True)
class Export(PackRoute):
    @extend_schema(
        parameters=[
            LANGUAGE,
            OpenApiParameter("file_format", str, "path", enum=list(files.FORMATS)),
        ],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, pk: int, file_format: str) -> HttpResponse:
        """The file that the studio exports. With `language`, it has columns to translate into."""
        file = files.download(
            self.writable_pack(pk), file_format, self.player, asked_language(request)
        )
        file["Content-Type"] = "application/octet-stream"
        return file

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # Whatever it accepts.
