"""A table's evening: beginning it, scoring its matches, and ending it."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.models import Status
from games.rules import engine
from games.rules.base import Millis
from games.rules.evening import Entrant, Finish, after_a_match
from games.storage.evenings import entrants_of, scores_at
from games.storage.highlights import highlights_of
from games.storage.occasions import Credit, Evening, Finale
from games.storage.people import Sitter
from games.storage.snapshot import LiveMatch, Snapshot
from games.tables.commands import Command, Rights
from games.tables.draft import Draft
from guards.refusals import Refusal

ENDS_AFTER = 6 * 60 * 60 * 1000
MOST_MATCHES = 50


def entrant(sitter: Sitter) -> Entrant:
    return Entrant(sitter.player_id, sitter.name, sitter.colour)


def note_deal(draft: Draft) -> None:
    """The first match after an evening has ended begins another."""
    table = draft.table
    if not table.evening.is_open or table.evening.begun >= MOST_MATCHES:
        if table.evening:
            forget_wins(table)
        table.evening = Evening()
    table.evening = replace(
        table.evening, begun=table.evening.begun + 1, last_at=draft.now, has_run_its_plan=False
    )


def forget_wins(table: Snapshot) -> None:
    if any(sitter.wins for sitter in table.seats):
        table.seats = [replace(sitter, wins=0) for sitter in table.seats]
    table.tallies = [replace(t, wins=0) for t in table.tallies if t.outlasts_the_evening]


def note_result(draft: Draft) -> None:
    table, evening = draft.table, draft.table.evening
    assert table.match
    if table.match.state.ending:
        scores = after_a_match(scores_at(table), finishes_of(table, table.match))
        evening = replace(evening, scores=scores, games=[*evening.games, table.game])
        if table.plan and table.plan[0].game == table.game:
            table.plan = table.plan[1:]
            evening = replace(evening, has_run_its_plan=not table.plan)
    remarks = evening.remarks | table.match.state.remarks
    table.evening = replace(evening, last_at=draft.now, is_muddled=False, remarks=remarks)


def finishes_of(table: Snapshot, match: LiveMatch) -> list[Finish]:
    rules, state = table.rules, match.state
    places, winners = engine.standings(rules, state), set(engine.result(rules, state).winners)
    people = entrants_of(match.id) if table.evening.is_muddled else map(entrant, table.players)
    return [
        Finish(
            replace(who, character=table.roster.characters[seat]),
            places[seat],
            seat in winners,
            state.left[seat],
            state.teams[seat] if state.teams else None,
        )
        for seat, who in enumerate(people)
        if not state.bots[seat]
    ]


class EndEvening(Command):
    """End the evening, between games."""

    rights = Rights.HOST

    def run(self, draft: Draft) -> None:
        table = draft.table
        if table.running:
            raise Refusal("already_started", _("The game is still being played."))
        if not table.evening:
            raise Refusal("illegal_move", _("An evening begins with its first game."))
        if table.evening.is_open:
            end(table)
            if table.evening.games:
                finale = Finale(draft.now, highlights_of(table.evening.id))
                table.evening = replace(table.evening, finale=finale)


def end(table: Snapshot) -> None:
    lingering = [sitter.id for sitter in table.seats if sitter.id and table.club]
    table.evening = replace(table.evening, is_over=True, lingering=lingering)
    table.plan, table.teaching_until = [], None


def put_the_finale_away(table: Snapshot) -> None:
    table.evening = replace(table.evening, finale=None)


def has_lapsed(table: Snapshot, now: Millis) -> bool:
    """A match that is still being played keeps its evening open, however long it is left."""
    evening = table.evening
    if evening.finale:
        return now - evening.finale.starts_at >= ENDS_AFTER
    return evening.is_open and not table.running and now - evening.last_at >= ENDS_AFTER


def end_if_lapsed(draft: Draft) -> None:
    if has_lapsed(table := draft.table, draft.now):
        if table.evening.is_open:
            end(table)
            table.arrivals = []  # They have long since gone home.
        put_the_finale_away(table)


class NoteTheHour(Command):
    """Asks for nothing. Like any command, it first ends an evening whose time is up."""

    def run(self, draft: Draft) -> None:
        pass


class Rescore(Command):
    """After names in the evening's matches have been erased, or its players merged."""

    def run(self, draft: Draft) -> None:
        table = draft.table
        finale = table.evening.finale and replace(
            table.evening.finale, highlights=highlights_of(table.evening.id)
        )
        table.evening = replace(
            table.evening, scores=None, finale=finale, is_muddled=table.running is not None
        )


def follow_seats(draft: Draft) -> None:
    """After any change: points stay with whoever has changed phone or name."""
    table, before = draft.table, draft.before
    if table.evening.is_tonight and table.seats is not before.seats:
        earlier = {sitter.id: sitter for sitter in before.seats if sitter.holder_id}
        for sitter in table.seats:
            was = earlier.get(sitter.id, sitter)
            has_moved = sitter.player_id not in (None, was.player_id)
            is_renamed = was.player_id == sitter.player_id and was.name != sitter.name
            if has_moved or (is_renamed and draft.caller):
                # Anyone can add a friend of any name, so only the host speaks for other phones.
                is_the_host = draft.caller is None or draft.caller.id == before.host_id
                holder = None if is_the_host else was.holder_id
                draft.credits.append(Credit(entrant(was), entrant(sitter), holder=holder))
    if table.evening.scores is None:
        table.evening = replace(table.evening, scores=scores_at(table))
    if table.evening.is_over and not table.evening.finale and table.status == Status.LOBBY:
        forget_wins(table)
