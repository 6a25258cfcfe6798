"""What a browser remembers with no identity: the tables it has watched, and to use clean names."""

from collections.abc import Mapping

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse

from games.storage.snapshot import Snapshot
from games.tables.door import Pass, is_a_spectator

WATCHED, CLEAN_NAMES = "tables_watched", "clean_names"
TABLES_REMEMBERED = 10
SALT = "sahra.tables_watched"


def keep(request: HttpRequest, response: HttpResponse, cookie: str, value: str) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, request.is_secure()
    response.set_cookie(cookie, value, age, secure=secure, httponly=True, samesite="Lax")


def tables_watched(cookies: Mapping[str, str]) -> dict[str, bool]:
    """By their codes, the latest first, with whether the browser was only a spectator's."""
    try:
        return Signer(salt=SALT).unsign_object(cookies.get(WATCHED, ""))
    except BadSignature:
        return {}


def note_watching(request: HttpRequest, response: HttpResponse, table: Snapshot) -> None:
    others = [each for each in tables_watched(request.COOKIES).items() if each[0] != table.code]
    latest = [(table.code, is_a_spectator(table, request.user.pk)), *others][:TABLES_REMEMBERED]
    keep(request, response, WATCHED, Signer(salt=SALT).sign_object(dict(latest)))


def pass_for(code: str, player_id: int | None, cookies: Mapping[str, str]) -> Pass:
    watched = tables_watched(cookies)
    return Pass(player_id, has_watched=code in watched, was_a_spectator=watched.get(code, False))


def wants_clean_names(request: HttpRequest) -> bool:
    return request.COOKIES.get(CLEAN_NAMES) == "on"


def set_clean_names(request: HttpRequest, response: HttpResponse, *, is_on: bool = True) -> None:
    keep(request, response, CLEAN_NAMES, "on" if is_on else "off")
