"""The table routes. Each turns a body into a command, and replies with the table."""

from typing import Any

import msgspec
from django.utils.translation import get_language
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player, Token
from games import clock
from games.api import schema
from games.api.paging import PAGE_PARAMETERS, paged_reply
from games.models import Status
from games.screen.languages import accepted
from games.screen.replies import describe, invitation_to
from games.screen.sentences import Narrator
from games.storage import store
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import cards, clubs, commands, door, lobby, play
from games.tables.act import act, open_table, visit
from games.tables.codes import tidy_code
from games.tables.draft import Draft
from games.tables.presence import arrivals_of, tables_to_go_back_to
from guards import rates
from guards.paging import page_of

SENTENCES = OpenApiParameter(
    "sentences", bool, description="Give each event the `sentence` that the table's log shows."
)


class MyTable(msgspec.Struct):
    id: int
    code: str
    game: str
    status: str
    hosting: bool
    queued: bool
    changed_at: str


class Outside(msgspec.Struct):
    """All that a locked table tells someone who has not been let in."""

    waiting: bool


def languages_of(request: Request) -> tuple[str, ...]:
    return accepted(request.headers.get("Accept-Language", ""))


def caller(request: Request) -> Person:
    assert isinstance(request.user, Player)
    return Person.of(request.user, *languages_of(request))


def wants_sentences(request: Request) -> bool:
    return request.GET.get(SENTENCES.name, "").lower() in ("true", "1")


def reply(table: Snapshot, request: Request, status: int = 200) -> Response:
    in_lobby = table.status == Status.LOBBY
    available = cards.available_cards(table, with_packs=False) if in_lobby else cards.NO_CARDS
    described = describe(table, request.user.pk, clock.now(), languages_of(request), available)
    described.invitation = invitation_to(table.code, request.scheme, request.get_host())
    if wants_sentences(request):
        described.events = Narrator(get_language()).told(table, described.events)
    return Response(msgspec.to_builtins(described), status)


@rates.limited(rates.NEW_TABLES)
class Tables(APIView):
    @extend_schema(
        operation_id="tables_list",
        parameters=PAGE_PARAMETERS,
        responses={200: schema.page(schema.shape(MyTable))},
    )
    def get(self, request: Request) -> Response:
        """The caller's tables, the latest to change first. Looking here is no sign of presence."""
        player = caller(request).id
        page, queues = page_of(request, tables_to_go_back_to(player)), arrivals_of(player)
        mine = [
            MyTable(
                t.pk,
                t.code,
                t.game,
                t.status,
                t.host_id == player,
                t.code in queues,
                clock.iso(t.changed_at),
            )
            for t in page.items
        ]
        return paged_reply(page, mine)

    @extend_schema(
        request={"application/json": schema.shape(lobby.Configure)},
        responses={201: schema.ref("Table")},
    )
    def post(self, request: Request) -> Response:
        """Open a table for `game`, with the caller as its host."""
        choice = commands.read(dict(request.data), lobby.Configure)
        return reply(open_table(caller(request), choice, clock.now()), request, status=201)


class Table(APIView):
    @extend_schema(parameters=[SENTENCES], responses={200: schema.ref("Table")})
    def get(self, request: Request, code: str) -> Response:
        """The table as the caller may see it."""
        only_looks = isinstance(request.auth, Token) and request.auth.read_only
        visitor, shown = None if only_looks else caller(request), door.Pass(request.user.pk)
        table = visit(tidy_code(code), visitor, clock.now(), shown)
        door.note_onlooker(table, request.user.pk)
        return reply(table, request)


class CommandSchema(AutoSchema):
    """Describes a table's route from the command that it takes."""

    view: Any

    def get_summary(self) -> str:
        command = self.view.command
        summary = command.__doc__.partition("\n")[0].removesuffix(".")
        return f"Host: {summary}" if Draft.require_host in command.rights else summary

    def get_override_parameters(self) -> list[Any]:
        return [SENTENCES]

    def get_request_serializer(self) -> Any:
        command = self.view.command
        has_body = msgspec.structs.fields(command)
        return {"application/json": schema.shape(command)} if has_body else None

    def get_response_serializers(self) -> Any:
        outside = {202: schema.shape(Outside)} if self.view.command.works_from_outside else {}
        return {200: schema.ref("Table"), **outside}


class TableCommand(APIView):
    command: type[commands.Command] = commands.Command
    schema = CommandSchema()

    def post(self, request: Request, code: str) -> Response:
        code, person, now = tidy_code(code), caller(request), clock.now()
        (rates.MOVES if self.command is play.Move else rates.COMMANDS).spend(str(person.id))
        shown = door.Pass(person.id)
        is_outside = self.command.works_from_outside and not door.may_see(
            store.current(code), shown
        )
        if not is_outside:
            visit(code, person, now, shown)
        table = act(code, person, commands.read(dict(request.data), self.command), now)
        if is_outside:
            return Response(msgspec.to_builtins(Outside(bool(table.arrival_of(person.id)))), 202)
        if self.command is not clubs.LeaveClub:  # Whoever leaves gives up their way past a lock.
            door.note_onlooker(table, person.id)
        return reply(table, request)
