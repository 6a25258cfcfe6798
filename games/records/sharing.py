"""The links with which players let others watch a match, or read an evening's recap."""

import msgspec
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.addresses import public_url
from games import models
from games.records.summaries import has_hosted, share_key
from games.registry import GAMES
from guards.refusals import Refusal


def may_share(match: models.Match, player_id: int | None) -> bool:
    """A game in order shows the whole of a private pack, so no guest may pass that on."""
    rules = GAMES[match.game]
    is_in_order = rules.is_in_order(msgspec.convert(match.options, rules.options_type))
    return not is_in_order or has_hosted(match, player_id)


def share(match: models.Match, player_id: int | None) -> None:
    if not may_share(match, player_id):
        raise Refusal("forbidden", _("These facts are private, so only the host can make a link."))
    models.Share.objects.get_or_create(match=match)


def unshare(match: models.Match) -> None:
    models.Share.objects.filter(match=match).delete()


def shared_link(request: HttpRequest, match: models.Match) -> str | None:
    return link_to(request, "match", match.pk, share_key(match))


def recap_link(request: HttpRequest, evening: models.Evening) -> str | None:
    return link_to(request, "recap", evening.pk, evening.share_key)


def link_to(request: HttpRequest, page: str, pk: int, key: str | None) -> str | None:
    if not key:
        return None
    return request.build_absolute_uri(public_url() + reverse(page, args=[pk], query={"share": key}))
