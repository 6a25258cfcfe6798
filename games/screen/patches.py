"""What has changed in a table, as a JSON Patch (RFC 6902)."""

from itertools import compress
from operator import ne
from typing import Any

from msgspec.structs import astuple

from games.rules.views import StoredEvent
from games.screen.replies import TableReply

Patch = list[dict[str, Any]]


def patch_between(before: TableReply, after: TableReply) -> Patch:
    """A field is replaced whole. Looking inside would cost the server more than sending it."""
    patch: Patch = []
    for name in compress(after.__struct_fields__, map(ne, astuple(before), astuple(after))):
        if name == "events" and (slide := sliding(before.events, after.events)):
            patch += slide
        else:
            patch.append({"op": "replace", "path": f"/{name}", "value": getattr(after, name)})
    return patch


def sliding(old: list[StoredEvent], new: list[StoredEvent]) -> Patch:
    """The oldest events make way for the newest. Empty if anything else has happened to them."""
    gone = old.index(new[0]) if new and new[0] in old else len(old)
    kept = len(old) - gone
    if not kept or old[gone:] != new[:kept]:
        return []
    added: Patch = [{"op": "add", "path": "/events/-", "value": event} for event in new[kept:]]
    return [{"op": "remove", "path": "/events/0"}] * gone + added
