"""Importing a file into a pack, and exporting one."""

from typing import IO, Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from decks.api.base import LANGUAGE, PackRoute
from decks.api.serializers import EntrySerializer
from decks.exporting import files
from decks.forms.fields import asked_language
from decks.forms.garbage import collector_paused
from decks.importing.grid import MAX_BYTES, MAX_PRIVATE_BYTES
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.planning import Plan, plan_import, run_import
from decks.importing.plan.report import notices
from decks.importing.questions import REPLIES, Told
from decks.importing.read import read_file
from decks.importing.read.entries import not_a_card
from decks.models import Pack
from decks.rates import WHOLE_PACKS
from decks.rights import may_import
from guards.rates import limited
from guards.refusals import Refusal
from guards.uploads import takes_uploads

MOST_CAUSES = 100


def reply_to(name: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(REPLIES[name][0], required=False, help_text=REPLIES[name][1])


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
            raise not_a_card(1)
        grid.html = "keep" if is_a_list else grid.html
        arrival = Arrival(how.get("arrival", Arrival.DRAFT))
        choices = Choices(pack.name, "", arrival, self.player, Told.from_options(how), pack)
        choices.is_explicit = is_a_list and not choices.told.clashes
        choices.is_from_a_program = True
        if how.get("dry_run"):
            check(plan := plan_import(grid, choices))
        else:
            plan = run_import(grid, choices, "API", check)
        remarked = plan.reading.skipped + plan.unapplied + plan.copies
        remarks = notices(plan) + list(map(plan.reading.grid.tell, remarked))
        return Response(plan.counts() | ({"remarks": remarks} if remarks else {}))


def check(plan: Plan) -> None:
    plan.refuse_if_need_be(lambda name: f"?{name}=", MOST_CAUSES)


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
