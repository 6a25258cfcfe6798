"""A table as the API shows it to one caller. games/api/descriptions.toml explains the fields."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.urls import reverse
from msgspec import Struct
from msgspec.structs import replace

from accounts.addresses import reachable_url
from games.clock import iso
from games.rules import engine
from games.rules.base import Millis, Seat
from games.rules.facts import Answer
from games.rules.game import Award
from games.rules.lengths import length_of
from games.rules.programme import Course
from games.rules.views import StoredEvent, events_for
from games.storage.people import News
from games.storage.snapshot import Snapshot
from games.tables import alarms, fairness, hosting, name_claims, notes, planning
from games.tables.cards import NO_CARDS, AvailableCards
from games.tables.own_cards import OwnDeal
from games.tables.writing import WrittenWords, readable


class SeatReply(Struct):
    id: int | None
    player: int | None
    name: str
    bot: bool
    connected: bool
    left: bool
    colour: int
    wins: int
    language: str
    avatar: str
    character: str
    simple_view: bool
    extra_time: int
    watching: bool
    team: int | None
    written: int
    typing: bool


class WrittenCard(Struct, omit_defaults=True):
    id: int
    text: str
    language: str
    answer: Answer | None = None
    kind: str | None = None
    note: str = ""
    translations: dict[str, WrittenWords] = {}


class HeldSeat(Struct):
    seat: Seat
    view: Any
    moves: Sequence[Any]
    typed_moves: list[str]
    asides: Sequence[Any]
    written: list[WrittenCard]


class ClaimReply(Struct):
    player: int
    name: str
    seat: Seat


class Waiting(Struct):
    player: int
    name: str


class TableReply(Struct):
    id: int | None
    code: str
    invitation: str | None
    game: str
    status: str
    preset: str
    length: str
    options: dict[str, Any]
    gap_language: str | None
    packs: list[int]
    leave_out: list[str]
    topics: list[str]
    all_topics: list[str]
    unheard: int | None
    left_out: list[Seat]
    own_cards: OwnDeal | None
    version: int
    prompt: int
    host: Seat | None
    seat: Seat | None
    seats: list[SeatReply]
    view: Any
    moves: Sequence[Any]
    typed_moves: list[str]
    asides: Sequence[Any]
    shared: list[HeldSeat]
    waiting_for: list[Seat]
    events: list[StoredEvent]
    now: str
    deadline: str | None
    paused: bool
    locked: bool
    one_phone: bool
    hide_code: bool
    turn_seconds: int
    family: bool
    writing: bool
    clean: bool
    teams: list[str]
    deputy: Seat | None
    shows_standings: bool
    written: list[WrittenCard]
    teaching_until: str | None
    first: Seat | None
    queue: list[Waiting]
    knocking: list[Waiting]
    claiming: Seat | None
    claims: list[ClaimReply]
    confirmers: list[Seat]
    news: News | None
    rated: bool
    ending_forfeits: bool
    winners: list[Seat]
    leavers: list[Seat]
    standings: list[int]
    awards: list[Award]
    match: int | None
    evening: int | None
    club: int | None
    plan: list[Course]
    suggestion: str | None
    name_claims: list[Waiting]


def invitation_to(code: str, scheme: str | None, host: str) -> str | None:
    """The address at which other people's phones can reach the table, if there is one."""
    site = reachable_url(scheme, host)
    return site and site + reverse("table", args=[code])


def held_seat(table: Snapshot, seat: Seat, languages: Sequence[str]) -> HeldSeat:
    sitter, match = table.seats[seat], table.running
    if sitter.language and sitter.player_id is None:
        languages = [sitter.language]
    view = table.view_in(languages, None if sitter.watching else seat) if table.match else None
    written = written_cards(table, seat) if table.written else []
    if match is None or sitter.watching:
        return HeldSeat(seat, view, [], [], [], written)
    return HeldSeat(seat, view, *engine.offered(table.rules, match.state, seat), written)


def written_cards(table: Snapshot, seat: Seat) -> list[WrittenCard]:
    cards = readable(table.cards_written_by(seat))
    return msgspec.convert(cards, list[WrittenCard], from_attributes=True)


def describe(
    table: Snapshot,
    player_id: int | None,
    now: Millis,
    languages: Sequence[str] = (),
    available: AvailableCards = NO_CARDS,
) -> TableReply:
    reply = described_to(common_reply(table, available), table, player_id, languages, available)
    reply.now = iso(now)
    return reply


class Play(NamedTuple):
    """The fields of a reply that a move can change, and that all callers share."""

    version: int
    prompt: int
    events: list[StoredEvent]
    deadline: str | None = None
    waiting_for: list[Seat] = []
    paused: bool = False
    shows_standings: bool = False
    ending_forfeits: bool = False

    @classmethod
    def at(cls, table: Snapshot) -> "Play":
        events = events_for(table.match.events, None) if table.match else []
        if (match := table.running) is None:
            return cls(table.version, table.prompt, events)
        clock = alarms.running_clock(table)
        return cls(
            table.version,
            table.prompt,
            events,
            iso(clock.ends_at) if clock else None,
            match.views.waiting,
            match.state.paused,
            table.shows_standings,
            fairness.ending_forfeits(table),
        )


# All that can differ between two replies to one caller, with only moves between them.
MOVING = (*Play._fields, "view", "moves", "typed_moves", "asides", "shared", "now")


def with_play(
    earlier: TableReply,
    table: Snapshot,
    player_id: int | None,
    languages: Sequence[str],
    play: Play | None = None,
) -> TableReply:
    """A copy of a reply, with all that a move can change brought up to date."""
    reply, match, play = replace(earlier), table.match, play or Play.at(table)
    reply.version, reply.prompt, reply.events = play.version, play.prompt, play.events
    reply.deadline, reply.waiting_for, reply.paused = play.deadline, play.waiting_for, play.paused
    reply.shows_standings, reply.ending_forfeits = play.shows_standings, play.ending_forfeits
    if held := [held_seat(table, seat, languages) for seat in table.seats_held_by(player_id)]:
        own, reply.shared = held[0], held[1:]
        reply.seat, reply.view, reply.written = own.seat, own.view, own.written
        reply.moves, reply.typed_moves, reply.asides = own.moves, own.typed_moves, own.asides
        if match and len(play.events) < len(match.events):
            reply.events = events_for(match.events, own.seat)
    elif match:
        reply.view = table.view_in(languages, None)
    return reply


def described_to(
    common: TableReply,
    table: Snapshot,
    player_id: int | None,
    languages: Sequence[str],
    available: AvailableCards,
) -> TableReply:
    """A copy of `common`, with all that depends on who asks."""
    reply, is_host = with_play(common, table, player_id, languages), player_id == table.host_id
    if is_host:
        reply.packs = sorted(table.packs + available.private_packs(table))
    reply.news = notes.news_for(table, player_id)
    if table.arrivals:
        reply.knocking = [
            Waiting(p.id, p.name) for p in table.knocking if is_host or p.id == player_id
        ]
        reply.claiming = hosting.claimed_by(table, player_id)
        reply.claims = [
            ClaimReply(p.id, p.name, n) for p, n in hosting.claims_for(table, player_id)
        ]
        reply.confirmers = hosting.confirmers(table, player_id)
    claims = name_claims.claims_for(table, player_id)
    reply.name_claims = [Waiting(p.id, guest.name) for p, guest in claims]
    return reply


def common_reply(table: Snapshot, available: AvailableCards) -> TableReply:
    """What everyone is told alike, and no move changes. The other fields are empty."""
    match, running = table.match, table.running
    result = engine.result(table.rules, match.state) if match and match.state.ending else None
    return TableReply(
        id=table.id,
        code=table.code,
        invitation=None,
        game=table.game,
        status=table.status,
        preset=table.preset,
        options=table.options,
        length=length_of(table.rules, table.options),
        packs=sorted(table.packs),
        gap_language=table.gap_language or None,
        leave_out=table.leave_out,
        topics=table.topics,
        all_topics=available.topics,
        unheard=available.unheard,
        left_out=available.left_out(table),
        own_cards=available.own_deal(table),
        version=table.version,
        prompt=table.prompt,
        host=table.host,
        seat=None,
        seats=[
            SeatReply(
                id=sitter.id,
                player=sitter.player_id,
                name=sitter.name,
                bot=table.is_bot(seat),
                connected=sitter.connected,
                left=sitter.left,
                colour=sitter.colour,
                wins=sitter.wins,
                language=language,
                avatar=sitter.avatar,
                character=table.roster.characters[seat],
                simple_view=sitter.simple,
                extra_time=sitter.pace,
                watching=sitter.watching,
                team=sitter.team,
                written=len(table.cards_written_by(seat)) if table.written else 0,
                typing=sitter.typing and sitter.connected,
            )
            for seat, (sitter, language) in enumerate(
                zip(table.seats, table.languages, strict=True)
            )
        ],
        view=None,
        moves=[],
        typed_moves=[],
        asides=[],
        shared=[],
        waiting_for=[],
        events=[],
        now="",
        deadline=None,
        paused=False,
        locked=table.locked,
        one_phone=table.one_phone,
        hide_code=table.hide_code,
        turn_seconds=table.turn_seconds,
        family=table.family,
        writing=table.writing,
        clean=table.clean_names,
        teams=table.teams,
        deputy=table.deputy,
        shows_standings=False,
        written=[],
        teaching_until=iso(table.teaching_until) if table.teaching_until else None,
        first=table.seat_with_id(table.first_seat_id),
        queue=[Waiting(p.id, p.name) for p in table.queue],
        knocking=[],
        claiming=None,
        claims=[],
        confirmers=[],
        news=None,
        rated=bool(match and match.rated),
        ending_forfeits=False,
        leavers=result.left if result else [],
        winners=result.winners if result else [],
        standings=result.places if result else [],
        awards=match.awards if match else [],
        match=match.id if match else None,
        evening=table.evening.id,
        club=table.id if table.club else None,
        plan=table.plan,
        suggestion=None if running else planning.suggestion(table),
        name_claims=[],
    )
