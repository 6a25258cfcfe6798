"""What holds for every route: guesses at table codes are limited, and API errors have one shape."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.authentication import sender_of
from games import clock
from games.api.errors import as_documented
from games.live.open_sockets import is_open_from
from games.tables.codes import find_code
from games.tables.presence import is_seated
from guards import guesses
from guards.middleware import refuse
from guards.rates import network_of_request
from guards.refusals import Refusal


class CodeGuessesMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            if typed := code_asked_for(request):
                network = network_of_request(request)
                guesses.admit(
                    network,
                    lambda: is_seated(find_code(typed), sender_of(request).pk),
                    lambda: is_open_from(network, find_code(typed), clock.now()),
                )
        except Refusal as refusal:
            return refuse(request, refusal)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 404 and code_asked_for(request):
            guesses.note_miss(network_of_request(request))
        return response


class ApiErrorsMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code >= 400 and request.path_info.startswith("/api/"):
            as_documented(response)
        return response


def code_asked_for(request: HttpRequest) -> str | None:
    """A table's code is always called `code`, in a route or in a query."""
    route = request.resolver_match
    return route.kwargs.get("code", request.GET.get("code")) if route else None
