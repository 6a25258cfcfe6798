"""The two filters between a match and a viewer. Live play, bots and replays all use these."""

from collections.abc import Sequence
from itertools import repeat
from operator import contains
from typing import Any

import msgspec
from msgspec import Struct

from games.rules.base import Event, Seat, SecretEvent

# An event's JSON with its `seq`, and with `only` where a single seat may see it.
StoredEvent = dict[str, Any]


class Views(Struct, frozen=True):
    """All that anybody may see of a state. Each move stores how it changed this."""

    view: Any  # The public one: a struct or, in a replay, its JSON.
    secrets: list[dict[str, Any]]
    waiting: list[Seat]

    def for_seat(self, seat: Seat | None) -> Any:
        if seat is None:
            return self.view
        if isinstance(self.view, dict):
            return self.view | self.secrets[seat]
        return msgspec.structs.replace(self.view, **self.secrets[seat])


def stored_event(event: Event, seq: int) -> StoredEvent:
    audience = {"only": event.seat} if isinstance(event, SecretEvent) else {}
    return {"seq": seq, **msgspec.to_builtins(event), **audience}


def events_for(events: Sequence[StoredEvent], seat: Seat | None) -> list[StoredEvent]:
    if not any(map(contains, events, repeat("only"))):
        return list(events)
    return [event for event in events if "only" not in event or event["only"] == seat]
