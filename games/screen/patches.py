"""What has changed in a table, as a JSON Patch (RFC 6902)."""

from itertools import compress, repeat
from operator import attrgetter, ne
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from games.rules.views import StoredEvent
from games.screen.replies import MOVING, TableReply


class Operation(Struct, tag_field="op", tag=str.lower, gc=False):
    path: str


class Replace(Operation):
    value: Any


class Add(Operation):
    value: Any


class Remove(Operation): ...


Patch = list[Operation]
moving_fields = attrgetter(*MOVING)


def patch_between(before: TableReply, after: TableReply, has_only_moved: bool = False) -> Patch:
    """A field is replaced whole. Looking inside would cost the server more than sending it."""
    names, read = (MOVING, moving_fields) if has_only_moved else (after.__struct_fields__, astuple)
    patch: Patch = []
    for name in compress(names, map(ne, read(before), read(after))):
        if name == "events" and (slide := sliding(before.events, after.events)):
            patch += slide
        else:
            patch.append(Replace(f"/{name}", getattr(after, name)))
    return patch


def sliding(old: list[StoredEvent], new: list[StoredEvent]) -> Patch:
    """The oldest events make way for the newest. Empty if anything else has happened to them."""
    gone = old.index(new[0]) if new and new[0] in old else len(old)
    kept = len(old) - gone
    if not kept or old[gone:] != new[:kept]:
        return []
    return [*[Remove("/events/0")] * gone, *map(Add, repeat("/events/-"), new[kept:])]
