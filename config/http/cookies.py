"""Cookies are named after the install, since a browser shares them between all at one address.

Django's plain names are used inside, and swapped here. A plain name is never set or deleted. It is
still read, because browsers hold such cookies from earlier releases and the API's schema shows one.
"""

from functools import cache
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, parse_cookie
from django.utils.crypto import salted_hmac

# The language and clean names are the person's own choices, and are worth sharing.
NAMES = ("sessionid", "csrftoken", "messages", "tables_watched")


@cache
def suffix() -> str:
    """From the secret key, which every worker shares and a backup keeps."""
    return "-" + salted_hmac("sahra.cookies", "", algorithm="sha256").hexdigest()[:8]


def read_own_cookies(scope: Any) -> None:
    """Of two cookies with one name, Django takes the later."""
    sent = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    if sent:
        cookies = parse_cookie(sent.decode("latin-1"))
        own = [f"{name}={cookies[name + suffix()]}" for name in NAMES if name + suffix() in cookies]
        others = [header for header in scope["headers"] if header[0] != b"cookie"]
        scope["headers"] = [*others, (b"cookie", b"; ".join([sent, *map(str.encode, own)]))]


def setting_own_cookies(send: Any) -> Any:
    async def rename(message: Any) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [
                (name, renamed(value) if name.lower() == b"set-cookie" else value)
                for name, value in message["headers"]
            ]
        await send(message)

    return rename


def renamed(cookie: bytes) -> bytes:
    name, _equals, rest = cookie.partition(b"=")
    return b"%s%s=%s" % (name, suffix().encode(), rest) if name.decode() in NAMES else cookie


def rename_plain_session(get_response: Any) -> Any:
    """Saving a session sends its cookie again, under this install's name."""

    def mark(request: HttpRequest) -> Any:
        is_plain = "sessionid" in request.COOKIES and f"sessionid{suffix()}" not in request.COOKIES
        if is_plain and isinstance(request, ASGIRequest):  # The test client renames nothing.
            request.session.modified = True
        return get_response(request)

    return mark
