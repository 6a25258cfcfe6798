"""A player's matches, each with its events and its replay."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.utils.translation import get_language
from django_filters.utils import translate_validation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import schema
from games.api.paging import PAGE_PARAMETERS, paged, paged_reply
from games.api.tables import SENTENCES, languages_of, wants_sentences
from games.records import replay, results, sharing
from games.records.filters import RESULTS, MatchFilter
from games.records.replay import Frame, Frames, frames_of
from games.records.scores import Scores, scores_of
from games.records.summaries import MatchSummary, Viewing, open_match, summarise
from games.registry import GAMES
from games.screen.sentences import retold
from guards import rates
from guards.paging import number_in, page_of

SHARE = OpenApiParameter("share", str, description="A shared link's key, for a spectator's view.")


class MatchDetail(MatchSummary):
    scores: list[Scores]
    link: str | None


class SharedLink(Struct):
    id: int
    link: str | None


def viewing(request: Request, pk: int) -> Viewing:
    return open_match(pk, request.user.pk, request.GET.get("share"))


class Matches(APIView):
    @extend_schema(
        operation_id="matches_list",
        parameters=[
            *PAGE_PARAMETERS,
            OpenApiParameter("game", str, enum=list(GAMES)),
            OpenApiParameter("opponent", int, description="A player's id."),
            OpenApiParameter("result", str, enum=list(RESULTS)),
        ],
        responses={200: schema.page(schema.shape(MatchSummary))},
    )
    def get(self, request: Request) -> Response:
        """The matches that the caller played or hosted, the latest first."""
        chosen = MatchFilter(request.GET, request.user.pk)
        if not chosen.is_valid():
            raise translate_validation(chosen.errors)
        page = page_of(request, chosen.matches())
        return paged_reply(page, [summarise(match, match.seat) for match in page.items])


class Match(APIView):
    @extend_schema(parameters=[SHARE], responses={200: schema.shape(MatchDetail)})
    def get(self, request: Request, pk: int) -> Response:
        """The result, and how the scores went."""
        match, seat = viewing(request, pk)
        summary = summarise(match, seat)
        detail = MatchDetail(
            **msgspec.structs.asdict(summary),
            scores=scores_of(GAMES[match.game], frames_of(match, seat)),
            link=sharing.shared_link(request, match),
        )
        return Response(msgspec.to_builtins(detail))


class Events(APIView):
    @extend_schema(
        parameters=[
            *PAGE_PARAMETERS,
            SHARE,
            SENTENCES,
            OpenApiParameter("type", str),
            OpenApiParameter("after", int, description="Only events with a higher `seq`."),
        ],
        responses={200: schema.page(schema.ref("Event"))},
    )
    def get(self, request: Request, pk: int) -> Response:
        """The events that the caller was entitled to see, in order. An `id` is its `seq`."""
        after, kind = number_in(request, "after", 0, 0, 2**53), request.GET.get("type")
        match, seat = viewing(request, pk)
        page = page_of(request, replay.Events(match, seat, after, kind))
        told = retold(match, page.items, get_language()) if wants_sentences(request) else page.items
        return paged_reply(page, [{"id": event["seq"], **event} for event in told])


class Replay(APIView):
    @extend_schema(
        parameters=[*PAGE_PARAMETERS, SHARE], responses={200: schema.page(schema.shape(Frame))}
    )
    def get(self, request: Request, pk: int) -> Response:
        """The caller's view at each step."""
        return paged(request, Frames(*viewing(request, pk), languages_of(request)))


@rates.limited(rates.RESULTS, reads=True)
class Results(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("file_format", str, "path", enum=results.FORMATS)],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, pk: int, file_format: str) -> HttpResponse:
        """A row for each player and, where everyone answers each card, a column for each."""
        file = results.download(pk, request.user.pk, file_format, languages_of(request))
        file["Content-Type"] = "application/octet-stream"
        return file

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # Whatever it accepts.


class Share(APIView):
    @extend_schema(request=None, responses={200: schema.shape(SharedLink)})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link to the spectator's view without private cards, or get the existing link."""
        match, _seat = open_match(pk, request.user.pk)
        sharing.share(match)
        return Response(msgspec.to_builtins(SharedLink(pk, sharing.shared_link(request, match))))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Stop the link from working."""
        sharing.unshare(open_match(pk, request.user.pk).match)
        return Response(status=204)
