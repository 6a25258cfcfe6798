"""A live table, cut down to what one viewer's templates may know."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules import engine
from games.rules.base import Seat
from games.rules.views import events_for
from games.rules.wordings import Viewer
from games.screen.evening_scene import EveningScene
from games.screen.scene import NO_WORDINGS, Label, Result, Scene, SeatScene, worded
from games.storage.people import News, Person
from games.storage.snapshot import Snapshot
from games.tables import fairness, hosting, name_claims, notes, seating, writing


class Role(Struct, frozen=True):
    """Where one viewer stands at the table."""

    held: list[Seat]
    is_host: bool
    may_take_over: bool
    left: list[Seat]
    is_queued: bool
    is_claiming: bool
    is_knocking: bool
    may_sit: bool
    claims: list[Any]
    confirmers: list[Seat]
    news: News | None
    playing: list[Seat]
    has_cards_to_keep: bool
    has_kept_cards: bool
    is_member: bool
    owns_the_club: bool
    # Each claimant, and the club's guest whom they say that they are.
    name_claims: list[tuple[Person, Person]]
    is_claiming_a_name: bool

    @classmethod
    def of(cls, table: Snapshot, player_id: int | None) -> "Role":
        held = table.seats_held_by(player_id)
        arrival = table.arrival_of(player_id)
        written = writing.all_by(table, player_id)
        return cls(
            held=held,
            is_host=bool(held) and player_id == table.host_id,
            may_take_over=bool(held)
            and hosting.host_is_gone(table)
            and hosting.may_stand_in(table, player_id),
            left=table.seats_left_by(player_id),
            is_queued=bool(arrival and arrival.is_queued),
            is_claiming=bool(arrival and arrival.claims_seat_id),
            is_knocking=bool(arrival and arrival.knocks),
            may_sit=seating.is_open_to(table, player_id),
            claims=hosting.claims_for(table, player_id),
            confirmers=hosting.confirmers(table, player_id),
            news=notes.news_for(table, player_id),
            playing=table.seats_played_by(player_id),
            has_cards_to_keep=not all(card.kept for card in written),
            has_kept_cards=any(card.kept for card in written),
            is_member=player_id in table.club.members,
            owns_the_club=hosting.owns_the_club(table, player_id),
            name_claims=name_claims.claims_for(table, player_id),
            is_claiming_a_name=bool(arrival and arrival.claims_member),
        )


class TableSettings(Struct, frozen=True):
    """The parts of a table that seldom change."""

    code: str
    game: str
    status: str
    paused: bool
    locked: bool
    one_phone: bool
    hide_code: bool
    turn_seconds: int
    is_deserted: bool
    is_rated: bool
    queue: list[Person]
    knocking: list[Person]
    leavers_with_cards: list[Seat]
    evening: EveningScene | None
    is_host_paced: bool
    is_crowded: bool
    is_clean: bool
    # Family's are clean whatever the host says.
    family: bool
    # These two change with the play, and only the host is shown them.
    ending_forfeits: bool = False
    has_a_card_in_play: bool = False

    @classmethod
    def of(cls, table: Snapshot) -> "TableSettings":
        return cls(
            code=table.code,
            game=table.game,
            status=table.status,
            paused=table.paused,
            locked=table.locked,
            one_phone=table.one_phone,
            hide_code=table.hide_code,
            turn_seconds=table.turn_seconds,
            is_rated=bool(table.running and table.running.rated),
            is_host_paced=table.is_host_paced,
            is_crowded=table.is_crowded,
            is_clean=table.is_clean,
            family=table.family,
            is_deserted=table.host_id is None and not table.club,
            evening=EveningScene.at(table),
            queue=table.queue,
            knocking=table.knocking,
            leavers_with_cards=[
                seat
                for seat in sorted(table.roster.without_a_person)
                if table.seats[seat].left and table.cards_written_by(seat)
            ],
        )

    def for_the_host(self, table: Snapshot) -> "TableSettings":
        match = table.running
        card = table.rules.card_to_throw_out(match.state) if match else None
        forfeits = fairness.ending_forfeits(table)
        return replace(self, ending_forfeits=forfeits, has_a_card_in_play=card is not None)


def scene_of(
    table: Snapshot, labels: list[Label], languages: Sequence[str] = (), for_guests: bool = False
) -> Scene | None:
    if (match := table.match) is None:
        return None
    state, views = match.state, match.views
    ending = state.ending
    result = (
        Result(engine.result(table.rules, state), ending.reason, match.awards) if ending else None
    )
    waiting = views.waiting if table.running else []
    events = events_for(match.events, None)
    view, others = worded(
        table.rules, views.view, Viewer(match.cards, languages[:1]), languages[1:]
    )
    playing, watchers = labels[: len(state.seats)], labels[len(state.seats) :]
    return Scene(
        table.game,
        playing,
        view,
        waiting,
        events,
        result,
        state.one_phone,
        others,
        watchers,
        table.teams_in_play,
        table.is_host_paced,
        table.is_in_order,
        table.shows_standings,
        for_guests,
        state.show if state.show and state.show.prompt == state.prompt else None,
    )


def seat_scenes(table: Snapshot, held: list[Seat], language: str = "") -> list[SeatScene]:
    return [seat_scene(table, seat, language, is_shared=len(held) > 1) for seat in sorted(held)]


def seat_scene(table: Snapshot, seat: Seat, language: str, *, is_shared: bool) -> SeatScene:
    assert table.match
    rules, state, sitter = table.rules, table.match.state, table.seats[seat]
    view, others = table.match.views.for_seat(seat), NO_WORDINGS
    if rules.card_kind:
        own = language if sitter.player_id else sitter.language or language
        view, others = worded(rules, view, table.viewer([own]))
    moves, typed, asides = engine.offered(rules, state, seat)
    cover = table.prompt if is_shared else None
    if sitter.simple:
        moves, asides = rules.simple_moves(view, seat, moves), []
    return SeatScene(seat, view, moves, asides, cover, others, typed, sitter.simple)
