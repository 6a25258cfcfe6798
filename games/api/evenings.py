"""Evenings and clubs. What changes a club is a command, and has its route under `tables/`."""

import msgspec
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter, extend_schema
from markupsafe import Markup
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import clock
from games.api import schema
from games.api.matches import SHARE, SharedLink
from games.api.paging import PAGE_PARAMETERS, paged_reply
from games.records import clubs, recaps, sharing
from games.records.clubs import ClubMember, ClubRecord, ClubSummary, HeadToHead, MemberDailyScore
from games.records.recaps import EveningOutline, Recap
from games.screen.highlights import told
from games.storage.occasions import Highlight
from games.tables import commands
from games.tables.membership import clubs_of
from guards.paging import number_in, page_of


class HighlightReply(Struct):
    id: str
    match: int
    game: str
    kind: str
    count: int
    # These three are in the language of `Accept-Language`, where the card has it.
    title: str
    text: str
    card: str
    # Whether a link and the picture show it, and whether the caller may change that.
    shown: bool
    yours: bool


class EveningDetail(EveningOutline):
    highlights: list[HighlightReply]
    link: str | None


class ShowHighlight(Struct):
    shown: bool


class ClubDetail(ClubSummary):
    members: list[ClubMember]
    head_to_head: list[HeadToHead]
    records: list[ClubRecord]
    daily: list[MemberDailyScore]


def described(highlight: Highlight, recap: Recap, *, is_shown: bool) -> HighlightReply:
    words = told(highlight, get_language(), family=False)
    title, text, card = (Markup(part).striptags() for part in (words.title, words.line, words.card))
    is_theirs = recap.was_there and recap.reader in highlight.writers
    return HighlightReply(
        highlight.id,
        highlight.match,
        highlight.game,
        highlight.kind,
        highlight.count,
        title,
        text,
        card,
        is_shown,
        is_theirs,
    )


def detail(request: Request, recap: Recap) -> Response:
    reply = EveningDetail(
        **msgspec.structs.asdict(recaps.outline(recap.evening)),
        highlights=[described(each, recap, is_shown=shown) for each, shown in recap.highlights()],
        link=sharing.recap_link(request, recap.evening) if recap.was_there else None,
    )
    return Response(msgspec.to_builtins(reply))


class Evenings(APIView):
    @extend_schema(
        operation_id="evenings_list",
        parameters=[
            *PAGE_PARAMETERS,
            OpenApiParameter("club", int, description="Those of one of the caller's clubs."),
        ],
        responses={200: schema.page(schema.shape(EveningOutline))},
    )
    def get(self, request: Request) -> Response:
        """The caller's evenings, the latest first."""
        evenings = recaps.evenings_of(request.user.pk).order_by("-pk")
        if "club" in request.GET:
            table = clubs.open_club(number_in(request, "club", 0, 0, 2**53), request.user.pk)
            evenings = clubs.evenings_played(table.id)
        page = page_of(request, evenings)
        return paged_reply(page, [recaps.outline(evening) for evening in page.items])


class Evening(APIView):
    @extend_schema(parameters=[SHARE], responses={200: schema.shape(EveningDetail)})
    def get(self, request: Request, pk: int) -> Response:
        """Its standings and highlights, for those who took part, and their club."""
        return detail(request, recaps.open_recap(pk, request.user.pk, request.GET.get("share")))


class EveningHighlight(APIView):
    @extend_schema(
        request={"application/json": schema.shape(ShowHighlight)},
        responses={200: schema.shape(EveningDetail)},
    )
    def put(self, request: Request, pk: int, highlight: str) -> Response:
        """As its writer, let a private highlight into the link and the picture, or take it out."""
        recap = recaps.open_recap(pk, request.user.pk)
        recap.tick(highlight, shown=commands.read(dict(request.data), ShowHighlight).shown)
        return detail(request, recap)


class Share(APIView):
    @extend_schema(request=None, responses={200: schema.shape(SharedLink)})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link to the recap, or get the one that there is."""
        recap = recaps.open_recap(pk, request.user.pk)
        recap.share()
        return Response(
            msgspec.to_builtins(SharedLink(pk, sharing.recap_link(request, recap.evening)))
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Stop the link from working."""
        recaps.open_recap(pk, request.user.pk).unshare()
        return Response(status=204)


class Clubs(APIView):
    @extend_schema(
        operation_id="clubs_list",
        parameters=PAGE_PARAMETERS,
        responses={200: schema.page(schema.shape(ClubSummary))},
    )
    def get(self, request: Request) -> Response:
        """The caller's clubs."""
        page = page_of(
            request, clubs_of(request.user.pk).order_by("pk").values_list("pk", flat=True)
        )
        return paged_reply(page, [clubs.summary_of(clubs.table_of(pk)) for pk in page.items])


class Club(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("season", int, description="A past season, in place of this one."),
            OpenApiParameter(
                "member", int, description="Whose `head_to_head`, if not the caller's."
            ),
        ],
        responses={200: schema.shape(ClubDetail)},
    )
    def get(self, request: Request, pk: int) -> Response:
        """For its members."""
        standing = clubs.Standing.of(clubs.open_club(pk, request.user.pk))
        latest = standing.table.club.season
        summary = standing.summary(number_in(request, "season", latest, 1, latest))
        reply = ClubDetail(
            **msgspec.structs.asdict(summary),
            members=standing.members(),
            head_to_head=standing.head_to_head(
                number_in(request, "member", request.user.pk or 0, 0, 2**53)
            ),
            records=standing.records(),
            daily=standing.daily(clock.local_date()),
        )
        return Response(msgspec.to_builtins(reply))
