"""The one way to change a table, for pages, the API, sockets, bots and timers alike."""

from django.db import IntegrityError

from games import clock, models, signals
from games.models import Status
from games.rules.base import Millis
from games.storage import database, sql, store
from games.storage.people import Person
from games.storage.snapshot import Snapshot
from games.tables import (  # noqa: F401 - for their commands
    alarms,
    card_feedback,
    clubs,
    codes,
    door,
    evenings,
    gathering,
    hosting,
    languages,
    leaving,
    lobby,
    membership,
    name_claims,
    names,
    pacing,
    planning,
    play,
    presence,
    reactions,
    seating,
    simple_view,
    staging,
    starting,
    writing,
)
from games.tables.commands import SENDABLE, Command
from games.tables.door import Pass
from games.tables.draft import Draft
from guards import quotas
from guards.refusals import Refusal

ROUTES = {kind.route: kind for kind in SENDABLE.values() if kind.route}
MOVES_PER_SIGNAL = 100


def act(code: str, caller: Person | None, command: Command, now: Millis) -> Snapshot:
    """Check the command, store what it changes, and only then tell anyone. May raise Refusal."""
    if isinstance(command, starting.Start) and database.is_a_request():
        starting.read_ahead(code)
    work = (carry_out, code, caller, command, now)
    return database.sharing_a_commit(*work, is_slow=not command.is_frequent)


def carry_out(code: str, caller: Person | None, command: Command, now: Millis) -> Snapshot:
    table = store.remembered(code)
    if gathering.is_another_day(table, now):
        table = up_to_date(code, now)
    if caller and presence.is_away(table, caller.id):
        table = execute(table, caller, presence.Arrive(), now)
    if isinstance(command, play.Move) and table.due_at is not None and table.due_at <= now:
        # A move that missed its deadline must not slip in ahead of the sweep.
        table = execute(table, None, alarms.Tick(), now)
    return execute(table, caller, command, now)


def act_live(code: str, caller: Person | None, command: Command, now: Millis) -> Snapshot:
    """A large import can hold the database for a second, and nobody may lose a clock to that."""
    table = act(code, caller, command, now)
    if table.changed_at == now and alarms.was_held_up(table, now, clock.now()):
        return act(code, None, alarms.MakeUpForOutage(), clock.now())
    return table


def execute(table: Snapshot, caller: Person | None, command: Command, now: Millis) -> Snapshot:
    while True:
        draft = Draft(table, caller, now)
        try:
            if not command.is_frequent:
                presence.drop_missing_players(draft)
                evenings.end_if_lapsed(draft)
                gathering.tidy(draft)
            languages.follow_caller(draft)
            command.check_and_run(draft)
            if not command.is_frequent:
                gathering.tidy(draft)
                lobby.tidy(draft)
                evenings.follow_seats(draft)
            alarms.schedule_next(draft)
            if draft.ends_match:
                writing.note_dealt(draft)
                evenings.note_result(draft)
                membership.admit_those_who_finished(draft.table)
            if draft.changed:
                return commit(draft)
            if not command.is_stored or store.is_current(table):
                return table
        except Refusal:
            if store.is_current(table):
                raise
        except store.LostRaceError:
            pass
        table = store.load(table.code, table)


def save(draft: Draft) -> Snapshot:
    try:
        return store.save(draft)
    except IntegrityError:
        presence.drop_missing_players(draft)  # Which says so, if the caller has just signed in.
        raise


def commit(draft: Draft) -> Snapshot:
    table = save(draft)
    store.once_flushed(signals.table_changed.send, Snapshot, table=table)
    if table.match and any(m.number and not m.number % MOVES_PER_SIGNAL for m in draft.moves):
        size = {"move_count": table.match.move_count, "players": len(table.players)}
        store.follow_up(signals.log_grew.send, Snapshot, match_id=table.match.id, **size)
    if draft.ends_match and table.match:
        store.follow_up(signals.match_ended.send, Snapshot, match_id=table.match.id)
    if table.club and table.evening.id != draft.before.evening.id:
        store.follow_up(signals.club_gathered.send, Snapshot, club_id=table.id)
    return table


def up_to_date(code: str, now: Millis) -> Snapshot:
    """No timer waits six hours for an evening to end. Whoever next looks at the table ends it."""
    table = store.current(code)
    if gathering.is_another_day(table, now):
        table = execute(table, None, gathering.BeginAnotherDay(), now)
    if evenings.has_lapsed(table, now) or gathering.needs_tidying(table, now):
        return execute(table, None, evenings.NoteTheHour(), now)
    return table


def visit(code: str, caller: Person | None, now: Millis, shown: Pass) -> Snapshot:
    """The table as it stands, unless it is locked to them. Asking counts as being there."""
    table = up_to_date(code, now)
    door.require_entry(table, shown)
    if caller is None:
        return table
    if seats := sql.leases_older_than(
        presence.seat_ids(table, caller.id), now - presence.FRESH_FOR
    ):
        database.sharing_a_commit(presence.renew, seats, now)
    if presence.is_away(table, caller.id):
        return execute(table, caller, presence.Arrive(), now)
    return table


def enter(code: str, caller: Person | None, now: Millis, shown: Pass) -> Snapshot:
    """A visit by a page or a socket that is being opened, perhaps in another language."""
    table = visit(code, caller, now, shown)
    if languages.seat_to_update(table, caller) is None:
        return table
    return execute(table, caller, presence.Arrive(), now)


def note_page(table: Snapshot, now: Millis) -> Snapshot:
    return table if table.has_pages else execute(table, None, staging.NotePage(), now)


def open_table(host: Person, choice: lobby.Configure, now: Millis, *then: Command) -> Snapshot:
    hosted = models.Table.objects.filter(host=host.id, status__in=[Status.LOBBY, Status.PLAYING])
    quotas.OPEN_TABLES.require_room(hosted, "changed_at", now)
    draft = Draft(Snapshot(code=codes.new_code(), game="", host_id=host.id), host, now)
    lobby.choose_game(draft, choice.game or "")
    choice.run(draft)
    seating.seat_person(draft, host)
    for command in then:
        command.check_and_run(draft)
    return save(draft)
