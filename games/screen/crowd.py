"""Whom a change at a crowded table concerns. What one guest does is not sent to the others."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import attrgetter, ne
from typing import Any

from games.rules.base import MOST_LISTED, Seat
from games.storage.snapshot import Snapshot
from games.tables.hosting import host_is_gone

# The parts of a table that change when one guest does something.
PERSONAL = (
    "version",
    "seq",
    "changed_at",
    "due_at",
    "seats",
    "match",
    "notes",
    "tallies",
    "written",
)
common_parts = attrgetter(*(name for name in Snapshot.__struct_fields__ if name not in PERSONAL))


def is_a_guest(table: Snapshot, player_id: int | None) -> bool:
    """One of a crowd, who is shown their own part in it. The host and a TV follow the room."""
    return table.is_crowded and player_id != table.host_id and player_id in table.roster.by_holder


def gist(table: Snapshot) -> object:
    """What every guest's phone shows."""
    common, match = (common_parts(table), table.is_crowded, host_is_gone(table)), table.match
    if match is None:
        return common
    if not table.rules.suits_a_crowd or len(table.players) <= MOST_LISTED:
        return common, match.move_count, table.players
    # Only standings name other guests.
    names = (table.shows_standings or not table.running) and [s.name for s in table.seats]
    return common, table.rules.gist(match.views.view), match.state.paused, match.state.clock, names


def concerned(before: Snapshot, after: Snapshot) -> set[int | None] | None:
    """The players whose own part has changed, or None for everyone."""
    if not after.is_crowded or gist(before) != gist(after):
        return None
    seats = set() if before.seats is after.seats else set(changed(before.seats, after.seats))
    if before.match and after.match:
        old, new = before.match.views, after.match.views
        seats.update(changed(old.secrets, new.secrets), set(old.waiting) ^ set(new.waiting))
    players = {t.seats[n].holder_id for t in (before, after) for n in seats if n < len(t.seats)}
    players.update(note.player_id for note in set(before.notes) ^ set(after.notes))
    if before.written != after.written:
        one, other = ({card.id: card for card in table.written} for table in (before, after))
        writers = {card.seat_id for n, card in (one | other).items() if one.get(n) != other.get(n)}
        players.update(sitter.holder_id for sitter in after.seats if sitter.id in writers)
    return players


def changed(old: list[Any], new: list[Any]) -> Iterator[Seat]:
    yield from compress(count(), map(ne, old, new))
    yield from range(*sorted((len(old), len(new))))


class FewLabels(dict[Seat, Any]):
    """Stands in for a crowd's list of labels, with only those that concern one viewer."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values())

    @classmethod
    def among(cls, labels: list[Any], seats: Iterable[Seat | None]) -> "FewLabels":
        return cls({seat: labels[seat] for seat in sorted(n for n in seats if n is not None)})
