"""Sitting a game out: by choice, or at a table that is too big for it."""

from msgspec.structs import replace

from games.storage.people import Sitter
from games.storage.snapshot import Snapshot
from games.tables.commands import AboutSeat, Command, Rights, SeatNumber
from games.tables.draft import Draft


def is_too_big(table: Snapshot) -> bool:
    return table.roster.willing > table.rules.max_players


class PickPlayers(Command):
    """Choose who plays. The rest watch, and whoever joins later plays if there is room."""

    rights = Rights.HOST_IN_LOBBY
    seats: list[SeatNumber]

    def run(self, draft: Draft) -> None:
        table, playing = draft.table, set(map(draft.existing, self.seats))
        by_choice = not is_too_big(table)
        table.seats = [picked(s, n in playing, by_choice) for n, s in enumerate(table.seats)]


class PickPlayer(AboutSeat):
    """Say whether one seat plays."""

    rights = Rights.HOST_IN_LOBBY
    playing: bool

    def run(self, draft: Draft) -> None:
        table, seat = draft.table, self.seat_in(draft)
        by_choice = seat == table.host or not is_too_big(table)
        sitter = picked(table.seats[seat], self.playing, by_choice)
        draft.edit_seat(seat, watching=sitter.watching, sits_out=sitter.sits_out)


def picked(sitter: Sitter, plays: bool, by_choice: bool) -> Sitter:
    sits_out = not plays and (by_choice or sitter.sits_out)
    return replace(sitter, watching=not plays, sits_out=sits_out)


def seat_everyone_if_all_fit(draft: Draft) -> None:
    table = draft.table
    if len(table.players) < table.roster.willing and not is_too_big(table):
        table.seats = [replace(sitter, watching=sitter.sits_out) for sitter in table.seats]


def put_watchers_last(draft: Draft) -> None:
    """So that a seat has the same number at the table and in the match."""
    table = draft.table
    if table.players != table.seats:
        placed = [replace(sitter, place=seat) for seat, sitter in enumerate(table.seats)]
        table.seats = sorted(placed, key=lambda sitter: sitter.watching)


def take_places_again(draft: Draft) -> None:
    table = draft.table
    if table.players != table.seats:
        table.seats = sorted(table.seats, key=lambda sitter: sitter.place)
