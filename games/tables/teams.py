"""Teams: naming them, and who is in which."""

from collections import Counter
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from msgspec import Meta
from msgspec.structs import replace

from decks.text import digest, fold
from games.storage.snapshot import Snapshot
from games.tables import family
from games.tables.commands import Command, Id, Rights, SeatNumber, seat_in
from games.tables.draft import Draft
from guards.refusals import Refusal

MOST_TEAMS = 40
TeamNumber = Annotated[int, Meta(ge=0)]


def name_teams(table: Snapshot, asked: list[str] | int) -> None:
    """A team that is given no name has a number, which each screen words in its own language."""
    count = asked if isinstance(asked, int) else len(asked)
    if count and not 2 <= count <= MOST_TEAMS:
        raise Refusal("invalid", _("A table has no teams, or 2 to %(most)d."), most=MOST_TEAMS)
    if isinstance(asked, int):
        numbers = (str(n) for n in range(len(table.teams) + 1, 2 * MOST_TEAMS + 1))
        names = [*table.teams, *(n for n in numbers if n not in table.teams)][:count]
    else:
        names = [family.checked_name(table, name) for name in asked]
    for number, name in enumerate(names):
        if fold(name) in map(fold, names[:number]):
            raise Refusal("invalid", _("Two teams are named “%(name)s”."), name=name)
    moves = renumbering(table.teams, names)
    table.teams = names
    table.seats = [replace(sitter, team=moves.get(sitter.team)) for sitter in table.seats]


def renumbering(old: list[str], new: list[str]) -> dict[int | None, int]:
    """Members follow their team's name or, if it has been renamed, its place in the list."""
    renamed: dict[int | None, int] = {n: n for n, name in enumerate(new) if name not in old}
    return renamed | {n: new.index(name) for n, name in enumerate(old) if name in new}


def sizes(table: Snapshot) -> list[int]:
    members = Counter(sitter.team for sitter in table.seats if not sitter.left)
    return [members[team] for team in range(len(table.teams))]


def checked(table: Snapshot, team: int) -> int:
    if team >= len(table.teams):
        raise Refusal("invalid", _("There is no team %(team)d."), team=team)
    return team


def if_still_there(table: Snapshot, team: int | None) -> int | None:
    return team if team is not None and team < len(table.teams) else None


def tag_of(name: str) -> str:
    """A printed QR code carries it, to find its team again after the list has been changed."""
    return digest(name)[:6]


def for_a_newcomer(table: Snapshot, wanted: int | None) -> int | None:
    if wanted is not None:
        return checked(table, wanted)
    return smallest(sizes(table)) if table.teams else None


def smallest(members: list[int]) -> int:
    return members.index(min(members))


def fill(table: Snapshot) -> None:
    """In the lobby: whoever sits out has no team, and everyone else has one."""
    if not table.teams or all(s.sits_out == (s.team is None) for s in table.seats):
        return
    table.seats = [replace(s, team=None) if s.sits_out else s for s in table.seats]
    members, seats = sizes(table), list(table.seats)
    for seat, sitter in enumerate(seats):
        if sitter.team is None and not sitter.sits_out:
            seats[seat] = replace(sitter, team=(team := smallest(members)))
            members[team] += 1
    table.seats = seats


class PickTeam(Command):
    """Join a team or, as host, put any `seat` in one."""

    rights = Rights.SEATED_IN_LOBBY
    route = "team"
    team: TeamNumber
    seat: SeatNumber | None = None
    seat_id: Id | None = None

    def run(self, draft: Draft) -> None:
        seat = draft.held(None) if self.seat is None else seat_in(draft, self.seat, self.seat_id)
        draft.require_own_or_host(seat)
        if draft.table.seats[seat].sits_out:
            raise Refusal("invalid", _("Someone who sits out has no team."))
        draft.edit_seat(seat, team=checked(draft.table, self.team))


class EvenTeams(Command):
    """Share everyone out among the teams afresh."""

    rights = Rights.HOST_IN_LOBBY

    def run(self, draft: Draft) -> None:
        draft.table.seats = [replace(sitter, team=None) for sitter in draft.table.seats]
