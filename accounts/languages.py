"""A language saved on a profile, and the one that the switch left in this browser."""

from collections.abc import Sequence
from typing import TypeVar

from django.conf import settings
from django.http import HttpResponse

Reply = TypeVar("Reply", bound=HttpResponse)


def with_language(reply: Reply, saved: str | None) -> Reply:
    """The switch's cookie would overrule "Same as the browser", which is saved as nothing."""
    if saved == "":
        reply.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return reply


def for_messages(languages: Sequence[str]) -> str:
    """The first of these that Sahra's own words are translated into."""
    known = dict(settings.LANGUAGES)
    return next((code for code in languages if code in known), settings.LANGUAGE_CODE)
