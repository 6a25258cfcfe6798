"""Refusing an oversized request before Django stores it."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

MAX_BODY_BYTES = 1024 * 1024
# Above the importer's own limit, so that it can explain that one itself.
MAX_UPLOAD_BYTES = 32 * 1024 * 1024
# Django's default for a form, whose setting has to be raised everywhere to let a paste through.
MAX_ADMIN_FORM_BYTES = 2560 * 1024


class TooLargeError(Exception):
    pass


def limit_for(path: str) -> int:
    if path.startswith("/admin/decks/pack/import/"):
        return MAX_UPLOAD_BYTES
    return MAX_ADMIN_FORM_BYTES if path.startswith("/admin/") else MAX_BODY_BYTES


def bounded(application: Any) -> Any:
    async def guard(scope: Any, receive: Any, send: Any) -> None:
        limit = limit_for(scope["path"])
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise TooLargeError
            return message

        try:
            await application(scope, counted, send)
        except TooLargeError:
            detail = _("A request can be at most %(limit)d bytes.") % {"limit": limit}
            body = msgspec.json.encode({"code": "too_large", "detail": detail})
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": body})

    return guard
