"""Refusing an oversized request before Django stores it."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

MAX_BODY_BYTES = 1024 * 1024
# Above the importer's own limit, so that it can explain that one itself.
MAX_UPLOAD_BYTES = 32 * 1024 * 1024


class TooLargeError(Exception):
    pass


def bounded(application: Any) -> Any:
    async def guard(scope: Any, receive: Any, send: Any) -> None:
        limit = MAX_UPLOAD_BYTES if scope["path"].startswith("/admin/") else MAX_BODY_BYTES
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
