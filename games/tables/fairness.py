"""What a host's powers do to a rated match. None of them can win the host a rating."""

from accounts.models import Player
from games.rules.base import Seat
from games.storage import rows
from games.storage.snapshot import Snapshot
from games.tables.draft import Draft

TIME_TO_THINK = 30_000


def would_be_rated(table: Snapshot) -> bool:
    players = [sitter.player_id for sitter in table.players]  # A bot or a friend has none.
    if sum(sitter.connected for sitter in table.players) < 2 or None in players:
        return False
    return not rows.values(Player, ["id"], id=players, is_guest=True)


def is_a_rival_here(table: Snapshot, seat: Seat) -> bool:
    sitter = table.seats[seat]
    is_playing = sitter.is_person and sitter.connected and not sitter.watching
    return is_playing and sitter.holder_id != table.host_id


def playing_host(table: Snapshot) -> Seat | None:
    """A host who sits the game out has no rating in it."""
    return next(iter(table.seats_played_by(table.host_id)), None)


def ending_forfeits(table: Snapshot) -> bool:
    """Whether the host would be rated last for ending the match now."""
    match = table.running
    if match is None or not match.rated or not table.rules.everyone_has_played(match.state):
        return False
    has_rivals = any(is_a_rival_here(table, seat) for seat in match.state.seats)
    return has_rivals and playing_host(table) is not None


def note_ending(draft: Draft) -> None:
    draft.ended_by_host = True
    if ending_forfeits(draft.before):
        draft.forfeiter = draft.before.host


def note_meddling(draft: Draft) -> None:
    draft.meddler = playing_host(draft.before)


def note_extra_time(draft: Draft) -> None:
    draft.time_giver = next(iter(draft.before.seats_played_by(draft.person().id)), None)


def note_skip(draft: Draft) -> None:
    """By the host or by the host's timer. While the game is paused, nobody is having their time."""
    table, match = draft.table, draft.running()
    if match.state.paused or draft.now - table.asked_at < TIME_TO_THINK:
        skipped = [table.rules.on_turn(match.state), *match.views.waiting]
        if any(is_a_rival_here(table, seat) for seat in skipped):
            note_meddling(draft)


def note_departure(draft: Draft, seat: Seat, *, removed: bool) -> None:
    """Leaving is last place, so a host must not force it, nor pause until people give up."""
    before = draft.before
    if before.running and is_a_rival_here(before, seat) and (removed or before.paused):
        note_meddling(draft)
        if removed and draft.ends_match:
            note_ending(draft)
