"""Settling which address a request or a socket came by, before Django sees it."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from accounts.addresses import is_loopback
from config.server.network import THIS_MACHINE

FORWARDING = {b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto", b"forwarded"}


def settle_host(scope: Any) -> None:
    headers, public = dict(scope["headers"]), urlsplit(settings.PUBLIC_URL)
    name, port = split_domain_port(headers.get(b"host", b"").decode("latin-1"))
    # nginx's usual `Host $host` leaves the port out.
    is_public = name == public.hostname and port in ("", "443", str(public.port))
    if settings.HAS_TUNNEL and scope["client"] and scope["client"][0] in THIS_MACHINE:
        # Some tunnels give the host as localhost, and some do not say that the guest used https.
        is_public |= bool(FORWARDING & headers.keys()) and is_loopback(name)
        if is_public:
            is_socket = scope["type"] == "websocket"
            scope["scheme"] = public.scheme.replace("http", "ws") if is_socket else public.scheme
    if is_public:
        set_host(scope, public.netloc)
    elif settings.LAN_PORT and not (is_address(name) or validate_host(name, settings.HOST_NAMES)):
        # A hostile page can point a name of its own at this machine. Django refuses an empty host.
        set_host(scope, "")


def is_address(name: str) -> bool:
    try:
        return bool(ip_address(name.strip("[]")))
    except ValueError:
        return False


def set_host(scope: Any, host: str) -> None:
    others = [header for header in scope["headers"] if header[0] != b"host"]
    scope["headers"] = [*others, (b"host", host.encode())]
