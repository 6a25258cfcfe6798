"""Serving guests through an https proxy or tunnel, beside others who come straight to the port."""

import math
import sys
import time
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts.addresses import is_loopback
from config.server.network import THIS_MACHINE
from guards.middleware import refuse
from guards.refusals import Refusal

SECONDS_BETWEEN_HINTS = 60


def is_from_this_machine(request: HttpRequest) -> bool:
    return request.META.get("REMOTE_ADDR") in THIS_MACHINE


def may_use_plain_http(request: HttpRequest) -> bool:
    """The host's own browser may, and under `--lan` so may a phone on the same network."""
    host = request.get_host().lower()
    if host == urlsplit(settings.PUBLIC_URL).netloc:
        return False
    is_local = is_from_this_machine(request) and is_loopback(split_domain_port(host)[0])
    return is_local or bool(settings.LAN_PORT)


def came_through_an_unknown_tunnel(request: HttpRequest) -> bool:
    """Its forms and sockets would be refused, so the guest may as well hear it at once."""
    is_https = request.headers.get("X-Forwarded-Proto") == "https"
    is_page = not request.path_info.startswith("/api/")
    return is_https and is_page and is_from_this_machine(request) and not settings.TRUSTED_PROXIES


class PlainHttpMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure():
            return None
        if came_through_an_unknown_tunnel(request):
            return unknown_address(request)
        if settings.SECURE_SSL_REDIRECT and not may_use_plain_http(request):
            return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = ""  # Or the browser would not keep it.
        return response


class Hint:
    """Any stranger can cause one, so they are spaced out, and repeat nothing that was sent."""

    given_at = -math.inf

    @classmethod
    def give(cls) -> None:
        if time.monotonic() > cls.given_at + SECONDS_BETWEEN_HINTS:
            cls.given_at = time.monotonic()
            print(
                "A request came by an address that Sahra was not told of. If that is your tunnel "
                "or proxy, start again with --public-url and its address.",
                file=sys.stderr,
                flush=True,
            )


def unknown_address(request: HttpRequest, code: str = "invalid") -> HttpResponse:
    Hint.give()
    message = _(
        "This server was not told of this address. Whoever runs it must start it with %(tunnel)s "
        "and the address if it is behind a tunnel, or with %(lan)s for phones on its own network."
    )
    # The marks keep the dashes before the word in a right-to-left sentence.
    flags = {"tunnel": "\u2066--public-url\u2069", "lan": "\u2066--lan\u2069"}
    return refuse(request, Refusal(code, message, **flags))
