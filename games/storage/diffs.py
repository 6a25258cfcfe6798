"""The difference between two views, as JSON. A replay applies these instead of the rules."""

from itertools import compress, count, repeat
from operator import ne
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

# A path that ends in a pair of numbers names that slice of a list.
Path = list[Any]
Changes = list[tuple[Path, Any]]
# Any longer, and a list is not stored again whole when a part of it changes.
SHORT_LIST = 12
PLAIN = frozenset([int, str, bool, float, type(None)])


def diff(before: Any, after: Any) -> Changes:
    changes: Changes = []
    collect(before, after, [], changes)
    return changes


def collect(before: Any, after: Any, path: Path, changes: Changes) -> None:
    if isinstance(after, list) and isinstance(before, list):
        collect_items(before, after, path, changes)
    elif isinstance(after, Struct) and type(before) is type(after):
        collect_fields(before, after, path, changes)
    elif isinstance(before, dict) and isinstance(after, dict) and before.keys() <= after.keys():
        for key, value in after.items():
            if key not in before:
                changes.append(([*path, key], value))
            elif before[key] != value:
                collect(before[key], value, [*path, key], changes)
    else:
        changes.append((path, after))


def collect_items(before: list[Any], after: list[Any], path: Path, changes: Changes) -> None:
    if len(before) == len(after) and is_nested(after):
        for index in compress(count(), map(ne, before, after)):
            collect(before[index], after[index], [*path, index], changes)
    elif len(after) > SHORT_LIST:
        start = same_at_first(before, after)
        tail = same_at_first(before[start:][::-1], after[start:][::-1])
        changes.append(([*path, [start, len(before) - tail]], after[start : len(after) - tail]))
    else:
        changes.append((path, after))


def collect_fields(before: Struct, after: Struct, path: Path, changes: Changes) -> None:
    """As for their JSON, without making the JSON of the fields that are the same."""
    keys, old, new = after.__struct_encode_fields__, astuple(before), astuple(after)
    config, changed = after.__struct_config__, list(compress(count(), map(ne, old, new)))
    always_there = len(keys) - len(after.__struct_defaults__) * config.omit_defaults
    if config.array_like or (changed and changed[-1] >= always_there):
        collect(msgspec.to_builtins(before), msgspec.to_builtins(after), path, changes)
        return
    for index in changed:
        value = new[index]
        if type(value) in PLAIN or (type(value) is list and is_short_and_plain(value)):
            changes.append(([*path, keys[index]], value))
        else:
            collect(old[index], value, [*path, keys[index]], changes)


def same_at_first(one: list[Any], other: list[Any]) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def is_short_and_plain(items: list[Any]) -> bool:
    return len(items) <= SHORT_LIST and PLAIN.issuperset(map(type, items))


def is_nested(items: list[Any]) -> bool:
    """A list of plain values is shorter replaced than patched."""
    return any(map(isinstance, items, repeat((dict, Struct))))


def patch(document: Any, changes: Changes) -> Any:
    """Changes `document` in place where it can, so always use the result."""
    for path, value in changes:
        if not path:
            document = value
            continue
        parent = document
        for key in path[:-1]:
            parent = parent[key]
        parent[slice(*path[-1]) if isinstance(path[-1], list) else path[-1]] = value
    return document
