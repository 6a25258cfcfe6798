"""Reading JSON that a stranger sent."""

from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _

from guards.refusals import Refusal

MAX_DEPTH = 8
decoder = msgspec.json.Decoder(dict[str, Any])


def read_object(raw: bytes) -> dict[str, Any]:
    try:
        document = decoder.decode(raw)
    except (msgspec.DecodeError, UnicodeError):
        raise Refusal("invalid", _("Send a JSON object.")) from None
    except RecursionError:
        raise too_deep() from None
    if raw.count(b"{") + raw.count(b"[") > MAX_DEPTH and is_deeper(document, MAX_DEPTH):
        raise too_deep()
    return document


def is_deeper(value: dict[str, Any] | list[Any], levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(is_deeper(v, levels - 1) for v in inner if isinstance(v, dict | list))


def too_deep() -> Refusal:
    return Refusal("invalid", _("JSON can be at most %(limit)d levels deep."), limit=MAX_DEPTH)
