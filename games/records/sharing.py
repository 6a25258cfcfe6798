"""The links with which players let others watch a match, or read an evening's recap."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.addresses import public_url
from games import models
from games.records.summaries import share_key


def share(match: models.Match) -> None:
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
