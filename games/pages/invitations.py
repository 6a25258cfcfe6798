"""What goes with an invitation: its preview, and the command that lets phones in."""

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.addresses import public_url
from games.screen.templates import game_macros
from games.storage.snapshot import Snapshot

LAN_COMMAND = "scripts/run --lan" if settings.IN_CHECKOUT else "sahra serve --lan"


def link_preview(request: HttpRequest, title: str, description: str) -> dict[str, str]:
    """What a chat app shows under a link."""
    picture = request.build_absolute_uri(public_url() + static("art/invitation.png"))
    return {"title": title, "description": description, "picture": picture}


def preview(request: HttpRequest, table: Snapshot) -> dict[str, str]:
    game = Markup(game_macros(table.game, get_language(), table.is_clean).title()).striptags()
    title = _("Come and play %(title)s") % {"title": game}
    return link_preview(request, title, _("Tap to take a seat. There is nothing to install."))
