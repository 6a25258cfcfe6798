"""Sitting down, and changing places."""

from collections import Counter
from itertools import chain, count
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games import models
from games.models import Presence, Status
from games.rules import base
from games.rules.base import Seat
from games.rules.characters import CHARACTERS
from games.storage.people import Arrival, Person, Sitter
from games.storage.snapshot import Snapshot
from games.tables import family, notes, own_cards, play, teams
from games.tables.commands import AboutSeat, Command, Language, Rights, SeatNumber
from games.tables.draft import Draft
from games.tables.teams import TeamNumber
from guards.refusals import Refusal

BOT_NAMES = ("Zaatar", "Labneh", "Falafel", "Kibbeh", "Tahini", "Halloumi", "Sumac", "Baklava")
MAX_ARRIVALS = 32
# The stylesheet paints colour n as `.c<n>`. A player's favourite is one of the first eight.
COLOURS = 30
# Empty leaves the character to the table.
Avatar = Literal[
    "", "🦊", "🐼", "🐸", "🐙", "🦉", "🐪", "🐢", "🦄", "🐝", "🐬", "🦁", "🐧",
    "🍋", "🍉", "🥙", "🍒", "🌶", "🌲", "🌙", "🌵", "🎸", "🚀", "🎲",
]  # fmt: skip


def add_seat(
    draft: Draft,
    name: str,
    favourite: int | None = None,
    *,
    beyond_the_game: bool = False,
    team: int | None = None,
    **fields: Any,
) -> None:
    table = draft.table
    has_room = table.has_room or (beyond_the_game and table.has_a_spare_seat)
    if not (table.takes_latecomers if table.running else has_room):
        raise Refusal("table_full", _("Every seat is taken."))
    fields["watching"] = len(table.players) >= table.rules.max_players
    fields["team"] = teams.for_a_newcomer(table, team)
    used = Counter(sitter.colour for sitter in table.seats)
    # Past the end of the palette, the colours come round again.
    colour = min(range(COLOURS), key=lambda n: (used[n], n != favourite))
    sitter = notes.with_kept_tally(draft, Sitter(name, colour, **fields))
    if table.running:
        deal_in(draft, sitter)
    else:
        table.seats = [*table.seats, sitter]


def deal_in(draft: Draft, sitter: Sitter) -> None:
    """A latecomer sits before the watchers, and comes last again in the lobby."""
    table, seat = draft.table, len(draft.table.players)
    table.seats = [*table.players, replace(sitter, place=len(table.seats)), *table.seats[seat:]]
    play.apply(draft, None, base.JoinLate(sitter.team, own_cards.dealt_of(table, sitter.player_id)))


def seat_person(draft: Draft, person: Person, avatar: str = "", **wishes: Any) -> None:
    add_seat(
        draft,
        person.name,
        person.colour,
        **wishes,
        language=person.language,
        avatar=avatar or last_avatar(person) or avatar_at_the_club(draft.table, person),
        player_id=person.id,
        holder_id=person.id,
        presence=Presence.HERE,
    )
    notes.clear(draft, person.id)
    forget_arrival(draft, person.id)


def last_avatar(person: Person) -> str:
    seats = models.Seat.objects.filter(player=person.id).order_by("-pk")
    return seats.values_list("avatar", flat=True).first() or ""


def avatar_at_the_club(table: Snapshot, person: Person) -> str:
    """A club's seats are cleared after each evening, so only its matches remember who was which."""
    if person.id not in table.club.members:
        return ""
    return avatar_last_played(table, models.Participant.objects.filter(player=person.id))


def avatar_last_played(table: Snapshot, theirs: QuerySet[models.Participant]) -> str:
    seats = theirs.filter(match__table=table.id)
    played_as = seats.order_by("-match").values_list("character", flat=True).first()
    return next((emoji for emoji, name in CHARACTERS.items() if name == played_as), "")


class SetAvatar(AboutSeat):
    """Pick an avatar."""

    rights = Rights.SEATED
    route = "avatar"
    avatar: Avatar

    def run(self, draft: Draft) -> None:
        draft.edit_seat(draft.held(self.seat_in(draft)), avatar=self.avatar)


def forget_arrival(draft: Draft, player_id: int) -> None:
    draft.table.arrivals = [a for a in draft.table.arrivals if a.person.id != player_id]


def note_arrival(draft: Draft, arrival: Arrival) -> None:
    forget_arrival(draft, arrival.person.id)
    if len(draft.table.arrivals) >= MAX_ARRIVALS:
        raise Refusal("table_full", _("Too many people are waiting for a seat."))
    draft.table.arrivals = [*draft.table.arrivals, arrival]
    notes.clear(draft, arrival.person.id)


def attend_to_arrivals(draft: Draft) -> None:
    """In the lobby, once seats have gone: a claim to one lapses, and the queue moves up."""
    table = draft.table
    for arrival in table.arrivals:
        if arrival.is_queued:
            if table.has_room and not table.one_phone:
                seat_person(draft, arrival.person, team=teams.if_still_there(table, arrival.team))
        elif arrival.claims_seat_id and table.seat_with_id(arrival.claims_seat_id) is None:
            forget_arrival(draft, arrival.person.id)
            notes.tell(draft, arrival.person.id, "claim_refused")


def clear_left_seats(draft: Draft) -> None:
    """Whoever has left their own seat, and plays on in a shared one, now owns that."""
    table = draft.table
    notes.keep_tallies(draft, [sitter for sitter in table.seats if sitter.left])
    table.seats = [sitter for sitter in table.seats if not sitter.left]
    for holder, [first, *_others] in table.roster.by_holder.items():
        if table.seats[first].player_id is None:
            draft.edit_seat(first, player_id=holder)


def is_open_to(table: Snapshot, player_id: int | None) -> bool:
    """Whoever the host has let in may take one seat. A lock never stops a member of the club."""
    if not table.locked or player_id in table.club.members:
        return True
    return notes.news_for(table, player_id) == "admitted"


def require_open(draft: Draft) -> None:
    if not is_open_to(draft.table, draft.person().id):
        raise Refusal("forbidden", _("The host has locked this table."))


def require_own_phones(table: Snapshot) -> None:
    if table.one_phone:
        raise Refusal("forbidden", _("This table plays on one phone. Ask the host to add you."))


class Join(Command):
    """Take the next seat, or a seat that you left.

    A game that takes latecomers deals you in at once. With no `team`, you join the smallest.
    """

    rights = Rights.PLAYER
    team: TeamNumber | None = None

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        left = table.seats_left_by(person.id)
        if table.seat_of(person.id) is not None and not (left and is_open_to(table, person.id)):
            if self.team is not None and table.status == Status.LOBBY:
                teams.PickTeam(team=self.team).run(draft)
            return
        require_open(draft)
        if table.host_id is not None and left:
            come_back(draft, left)
            if notes.news_for(table, person.id) in ("removed", "admitted"):
                notes.clear(draft, person.id)
        else:
            if not (table.running and table.rules.takes_latecomers):
                draft.require_lobby()
            require_own_phones(table)
            family.require_clean_name(table, person.name)
            seat_person(draft, person, team=self.team)


def come_back(draft: Draft, seats: list[Seat]) -> None:
    for seat in seats:
        draft.edit_seat(seat, left=False, presence=Presence.HERE)
        if draft.table.running and not draft.table.seats[seat].watching:
            play.require_room_to_interrupt(draft)
            play.apply(draft, None, base.Return(seat))


def seats_at_once(table: Snapshot) -> bool:
    return table.has_room if table.status == Status.LOBBY else table.takes_latecomers


class Queue(Join):
    """Sit down now if you can, and otherwise when the next game has room."""

    rights = Rights.PLAYER

    def run(self, draft: Draft) -> None:
        table, person = draft.table, draft.person()
        if seats_at_once(table) or table.host_id is None or person.id in table.roster.by_holder:
            super().run(draft)
        elif person.id not in [queued.id for queued in table.queue]:
            require_open(draft)
            require_own_phones(table)
            family.require_clean_name(table, person.name)
            note_arrival(draft, Arrival(person, team=self.team))


class AddBot(Command):
    """Seat a bot."""

    rights = Rights.HOST_IN_LOBBY
    route = "bots"

    def run(self, draft: Draft) -> None:
        taken = {sitter.name for sitter in draft.table.seats}
        numbered = (f"{name} {number}" for number in count(2) for name in BOT_NAMES)
        add_seat(draft, next(n for n in chain(BOT_NAMES, numbered) if n not in taken), bot=True)


class AddFriend(Command):
    """Seat someone who shares your phone."""

    rights = Rights.SEATED_IN_LOBBY
    route = "friends"
    name: str
    language: Language = ""
    team: TeamNumber | None = None

    def run(self, draft: Draft) -> None:
        if draft.person().id != draft.table.host_id:
            require_open(draft)
        name = family.checked_name(draft.table, self.name)
        phone, language = draft.person().id, self.language.strip()
        add_seat(
            draft, name, team=self.team, holder_id=phone, presence=Presence.HERE, language=language
        )


class Rename(AboutSeat):
    """Change the name that a seat goes by at this table."""

    rights = Rights.HOST
    name: str

    def run(self, draft: Draft) -> None:
        draft.edit_seat(self.seat_in(draft), name=family.checked_name(draft.table, self.name))


class MoveSeat(AboutSeat):
    """Reorder the seats."""

    rights = Rights.HOST_IN_LOBBY
    to: SeatNumber

    def run(self, draft: Draft) -> None:
        seats = list(draft.table.seats)
        seats.insert(draft.existing(self.to), seats.pop(self.seat_in(draft)))
        draft.table.seats = seats
