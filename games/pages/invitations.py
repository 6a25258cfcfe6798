"""The address at which other people's phones can reach a table."""

from ipaddress import ip_address
from urllib.parse import urljoin

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from markupsafe import Markup

from accounts.addresses import public_url
from games.screen.templates import game_macros
from games.storage.snapshot import Snapshot

LAN_COMMAND = "scripts/run --lan" if settings.IN_CHECKOUT else "sahra serve --lan"


def invitation_link(request: HttpRequest, code: str) -> str | None:
    """None when this server can only be reached from the machine that it runs on."""
    path = reverse("table", args=[code])
    if site := public_url():
        return site + path
    domain, _port = split_domain_port(request.get_host())
    return None if is_loopback(domain) else request.build_absolute_uri(path)


def is_loopback(domain: str) -> bool:
    try:
        return ip_address(domain.strip("[]")).is_loopback
    except ValueError:
        return domain == "localhost" or domain.endswith(".localhost")


def preview(request: HttpRequest, table: Snapshot) -> dict[str, str]:
    """What a chat app shows under the link."""
    site = invitation_link(request, table.code) or request.build_absolute_uri()
    return {
        "game": Markup(game_macros(table.game, get_language(), table.is_clean).title()).striptags(),
        "picture": urljoin(site, static("art/invitation.png")),
    }
