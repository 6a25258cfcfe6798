"""The address at which other people's phones can reach a table."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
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


def link_preview(request: HttpRequest, title: str, description: str) -> dict[str, str]:
    """What a chat app shows under a link."""
    picture = request.build_absolute_uri(public_url() + static("art/invitation.png"))
    return {"title": title, "description": description, "picture": picture}


def preview(request: HttpRequest, table: Snapshot) -> dict[str, str]:
    game = Markup(game_macros(table.game, get_language(), table.is_clean).title()).striptags()
    title = _("Come and play %(title)s") % {"title": game}
    return link_preview(request, title, _("Tap to take a seat. There is nothing to install."))
