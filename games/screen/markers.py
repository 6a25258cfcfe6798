"""What a page is told about its table, as `data-` attributes for its scripts and styles."""

from markupsafe import Markup

from games.rules.base import Millis, Seat
from games.storage.snapshot import Snapshot
from games.tables.staging import holding

YES = {True: "yes", False: ""}


def settled_facts(table: Snapshot, held: list[Seat]) -> str:
    """No move changes these."""
    seats = table.match.state.seats if table.match else table.seats
    return (
        f' data-game="{table.game}" data-status="{table.status}" data-seats="{len(seats)}"'
        f' data-seat="{held[0] if held else ""}" data-crowd="{YES[table.is_crowded]}"'
        f' data-latecomers="{YES[table.takes_latecomers and not table.locked]}"'
        f' data-hushed="{YES[table.hide_code]}" data-family="{YES[table.is_clean]}"'
        f"{simple_fact(table, held) if len(held) < 2 else ''}"
    )


def passing_facts(table: Snapshot, held: list[Seat], now: Millis) -> str:
    match, staging = table.running, table.staging
    awaited = match and not match.state.paused and not set(held).isdisjoint(match.views.waiting)
    return (
        f' data-awaited="{YES[bool(awaited)]}"{simple_fact(table, held) if len(held) > 1 else ""}'
        f' data-version="{table.version}" data-prompt="{table.prompt}"'
        f' data-revealed-at="{staging.revealed_at if staging else 0}" data-now="{now}"'
    )


def simple_fact(table: Snapshot, held: list[Seat]) -> str:
    """A shared phone shows the simple view while it is in the hands of someone who uses that."""
    return f' data-simple="{YES[bool(held) and table.seats[holding(table, held)].simple]}"'


def facts_for_the_page(table: Snapshot, player_id: int | None, now: Millis) -> Markup:
    held = table.seats_held_by(player_id)
    return Markup(settled_facts(table, held) + passing_facts(table, held, now))


def sync_marker(
    table: Snapshot, held: list[Seat], now: Millis, after: int, only_moved: bool = False
) -> str:
    """`after` is the version that this message builds on, or 0 when it holds the whole table."""
    facts = ("" if only_moved else settled_facts(table, held)) + passing_facts(table, held, now)
    return f'<i id="sync" hidden{facts} data-after="{after}"></i>'


def pulse_marker(now: Millis) -> str:
    return f'<i id="pulse" hidden data-now="{now}"></i>'
