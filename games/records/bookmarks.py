"""Reading a match's log from anywhere in it, by way of a bookmark every so many moves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from django.db.models import Max
from django.dispatch import receiver
from msgspec import Struct

from games import models, signals
from games.rules.base import Millis, Seat
from games.rules.views import StoredEvent, Views, events_for
from games.storage.diffs import patch
from games.storage.sql import as_json

MOVES_APART = 50
# A bookmark grows with the crowd, so a crowd's are further apart.
MOVES_APART_FOR_EACH_PLAYER = 3

Row = tuple[str, str, Millis]


class Position(Struct):
    """The views and the leavers after some number of moves."""

    document: Any = None
    left: set[Seat] = set()

    @property
    def players(self) -> int:
        return len(self.document["secrets"]) if self.document else 0

    def seat_seeing_for(self, seat: Seat | None) -> Seat | None:
        """Someone who has left is a spectator, though their seat is still dealt secrets."""
        return None if seat in self.left else seat

    def picture(self, seat: Seat | None) -> bytes:
        """As JSON, because the next move changes the document in place."""
        if self.document is None:
            return b""
        views, has_joined = Views(**self.document), (seat or 0) < self.players
        view = views.for_seat(self.seat_seeing_for(seat) if has_joined else None)
        return msgspec.json.encode([view, views.waiting])

    def witness(self, events: list[StoredEvent], seat: Seat | None) -> Iterator[StoredEvent]:
        for event in events:
            if event["type"] == "left":
                self.left.add(event["seat"])
            elif event["type"] == "returned":
                self.left.discard(event["seat"])
            yield from events_for([event], self.seat_seeing_for(seat))

    def advance(self, row: Row, viewers: list[Seat | None]) -> "Sighting":
        """Moves on by one move. Most moves look alike to all, and then no picture is compared."""
        changes, events = msgspec.json.decode(row[0]), msgspec.json.decode(row[1])
        is_noticed = events or any(path[:1] == ["waiting"] for path, _value in changes)
        if not any("only" in event for event in events) and (is_noticed or not changes):
            self.document = patch(self.document, changes)
            return Sighting(list(self.witness(events, None)) if is_noticed else None, {})
        before, left = [self.picture(seat) for seat in viewers], self.left
        self.document, each = patch(self.document, changes), {}
        for seat, shown in zip(viewers, before, strict=True):
            self.left = set(left)
            if (told := list(self.witness(events, seat))) or self.picture(seat) != shown:
                each[seat] = told
        return Sighting(None, each)


class Sighting(NamedTuple):
    """The events of the frame that a move makes: for everyone alike, or for each who has one."""

    by_all: list[StoredEvent] | None
    by_each: dict[Seat | None, list[StoredEvent]]


class Seen(Struct):
    """How much of a match one viewer has seen by some point."""

    frames: int = 0
    events: dict[str, int] = {}  # By type.
    seq: int = 0

    @classmethod
    def in_frames(cls, frames: list[list[StoredEvent]]) -> "Seen":
        told = [event for events in frames for event in events]
        return cls(len(frames), Counter(e["type"] for e in told), told[-1]["seq"] if told else 0)

    def __add__(self, other: "Seen") -> "Seen":
        events = Counter(self.events) + Counter(other.events)
        return Seen(self.frames + other.frames, events, max(self.seq, other.seq))


class Mark(Struct):
    number: int
    counts: list[Seen]  # By seat, and then the spectators'.

    def seen_by(self, seat: Seat | None) -> Seen:
        """A latecomer was a spectator until they joined."""
        return self.counts[-1 if seat is None else min(seat, len(self.counts) - 1)]


class RawFrame(Struct):
    """A frame whose view is still JSON, or is left out, since most frames are only counted."""

    at: Millis
    picture: bytes
    events: list[StoredEvent]
    left: list[Seat]
    players: int


def raw_frames(
    position: Position,
    rows: Iterable[Row],
    seat: Seat | None,
    is_wanted: Callable[[int, int], bool],
) -> Iterator[RawFrame]:
    """Moves `position` on. `is_wanted` says by a frame's number and its move's if it is drawn."""
    number = 0
    for move, row in enumerate(rows):
        by_all, by_each = position.advance(row, [seat])
        if (events := by_each.get(seat, by_all)) is not None:
            picture = position.picture(seat) if is_wanted(number, move) else b""
            yield RawFrame(row[2], picture, events, sorted(position.left), position.players)
            number += 1


def stretch(match_id: int, first: int, end: int) -> tuple[str, list[Row]]:
    """The position at a bookmark, as JSON, and the moves from there."""
    moves = models.Move.objects.filter(match=match_id, number__range=(first, end - 1))
    marks = models.Bookmark.objects.filter(match=match_id, number=first)
    position = marks.values_list("position", flat=True).get() if first else "{}"
    return position, list(moves.values_list("changes", "events", "at"))


def read_position(stored: str) -> Position:
    return msgspec.json.decode(stored, type=Position)


def moves_apart(players: int) -> int:
    return max(MOVES_APART, MOVES_APART_FOR_EACH_PLAYER * players)


def marks_of(match_id: int, move_count: int, players: int) -> list[Mark]:
    """The start, and then every bookmark. It makes any that are missing."""
    stored = models.Bookmark.objects.filter(match=match_id, number__lt=move_count)
    found = [Mark(0, [Seen()])] + [
        Mark(number, msgspec.json.decode(counts, type=list[Seen]))
        for number, counts in stored.order_by("number").values_list("number", "counts")
    ]
    while (number := found[-1].number + moves_apart(players)) < move_count:
        found.append(add_bookmark(match_id, found[-1], number, players))
    return found


def add_bookmark(match_id: int, earlier: Mark, number: int, players: int) -> Mark:
    (start, rows), viewers = stretch(match_id, earlier.number, number), [*range(players), None]
    position = read_position(start)
    sightings = [position.advance(row, viewers) for row in rows]
    by_all = Seen.in_frames([each.by_all for each in sightings if each.by_all is not None])
    apart = [each.by_each for each in sightings if each.by_each]
    counts = [
        earlier.seen_by(seat) + by_all + Seen.in_frames([by[seat] for by in apart if seat in by])
        for seat in viewers
    ]
    mark = models.Bookmark(
        match_id=match_id, number=number, counts=as_json(counts), position=as_json(position)
    )
    models.Bookmark.objects.bulk_create([mark], ignore_conflicts=True)
    return Mark(number, counts)


@receiver(signals.log_grew)
def keep_up(match_id: int, move_count: int, players: int, **signal: Any) -> None:
    latest = models.Bookmark.objects.filter(match=match_id).aggregate(n=Max("number", default=0))
    if latest["n"] + moves_apart(players) < move_count:
        marks_of(match_id, move_count, players)
