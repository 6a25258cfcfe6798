"""How large a request's body may be, which depends on who sends it, and reading it within that."""

import asyncio
import io
from collections.abc import Callable
from importlib import import_module
from typing import Any

import msgspec
from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, connection
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.authentication import sender_of
from guards import uploads

# Twisted waits as long for a body that has stalled.
PATIENCE_SECONDS = 60

Scope = dict[str, Any]
Message = dict[str, Any]


class TooLargeError(Exception):
    pass


class StalledError(Exception):
    pass


def anyones_limit(path: str) -> int:
    return uploads.MAX_API_BYTES if path.startswith("/api/") else uploads.MAX_BODY_BYTES


def upload_test_at(path: str) -> Callable[[Any], bool] | None:
    """What the path's view gave to `takes_uploads`, if it takes any."""
    try:
        view = resolve(path).func
    except Resolver404:
        return None
    return getattr(getattr(view, "view_class", view), "may_send_most", None)


def depends_on_sender(path: str, length: int | None) -> bool:
    """The length is None when the body comes in chunks."""
    may_be_large = length is None or length > anyones_limit(path)
    return may_be_large and (path.startswith("/admin/") or upload_test_at(path) is not None)


def headers_only(scope: Scope) -> HttpRequest:
    return ASGIRequest(scope | {"query_string": b""}, io.BytesIO())


@sync_to_async(thread_sensitive=False)
def senders_limit(scope: Scope) -> int:
    request = headers_only(scope)
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        sender, may_send_most = sender_of(request), upload_test_at(request.path)
        if sender.is_staff and may_send_most and may_send_most(sender):
            return uploads.MAX_UPLOAD_BYTES
        if request.path.startswith("/admin/"):
            return uploads.MAX_ADMIN_FORM_BYTES if sender.is_staff else uploads.MAX_BODY_BYTES
        return uploads.MAX_PRIVATE_UPLOAD_BYTES if sender.pk else anyones_limit(request.path)
    except Error:
        return anyones_limit(request.path)
    finally:
        connection.close()


def refusal(status: int, code: str, detail: str) -> list[Message]:
    body = msgspec.json.encode({"code": code, "detail": detail})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    return [
        {"type": "http.response.start", "status": status, "headers": headers},
        {"type": "http.response.body", "body": body},
    ]


def too_large(scope: Scope, limit: int) -> list[Message]:
    with translation.override(translation.get_language_from_request(headers_only(scope))):
        detail = _("A request can be at most %(limit)d bytes.") % {"limit": limit}
        is_studio_import = scope["path"].startswith("/admin/") and upload_test_at(scope["path"])
        if is_studio_import and limit < uploads.MAX_UPLOAD_BYTES:
            detail += " " + _("To send more, sign in as someone who may import cards.")
    reply = refusal(413, "too_large", detail)
    # No middleware sees this reply, and a page on another origin must be able to read it.
    origin = dict(scope["headers"]).get(b"origin", b"")
    is_allowed = (
        settings.CORS_ALLOW_ALL_ORIGINS or origin.decode("latin-1") in settings.CORS_ALLOWED_ORIGINS
    )
    if origin and is_allowed and scope["path"].startswith("/api/"):
        allowed = b"*" if settings.CORS_ALLOW_ALL_ORIGINS else origin
        reply[0]["headers"].append((b"access-control-allow-origin", allowed))
    return reply


def declared_length(scope: Scope) -> int | None:
    headers = dict(scope["headers"])
    return None if b"transfer-encoding" in headers else int(headers.get(b"content-length", 0))


class Body:
    """Stands in for ASGI's `receive`."""

    def __init__(self, scope: Scope, receive: Any, limit: int) -> None:
        self.scope, self.receive, self.limit = scope, receive, limit
        self.size, self.is_whole = 0, False

    async def __call__(self) -> Message:
        if self.is_whole:
            return await self.receive()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                message = await self.receive()
        except TimeoutError:
            raise StalledError from None
        self.size += len(message.get("body", b""))
        if self.size > self.limit:
            raise TooLargeError
        self.is_whole = not message.get("more_body")
        if self.is_whole and self.size:
            self.declare_length()
        return message

    def declare_length(self) -> None:
        """Django and its REST framework take a body of no declared length to be empty."""
        framing = (b"content-length", b"transfer-encoding")
        others = [header for header in self.scope["headers"] if header[0] not in framing]
        self.scope["headers"] = [*others, (b"content-length", b"%d" % self.size)]


def bounded(application: Any) -> Any:
    async def guard(scope: Scope, receive: Any, send: Any) -> None:
        length, limit = declared_length(scope), anyones_limit(scope["path"])
        if depends_on_sender(scope["path"], length):
            limit = await senders_limit(scope)
        try:
            if length and length > limit:
                raise TooLargeError
            await application(scope, Body(scope, receive, limit), send)
            return
        except TooLargeError:
            reply = too_large(scope, limit)
        except StalledError:
            reply = refusal(408, "invalid", _("The rest of the request never arrived."))
        for message in reply:
            await send(message)

    return guard
